"""The names and patterns that a user gives to a gazetteer."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc

from .normaliser import Found, load_normaliser
from .regexner import Effect, Mapping
from .spans import Aligner
from .table import NameTable
from .units import name_key, split

if TYPE_CHECKING:
    from ..patterns import PatternSet

# A name or a pattern for spaCy's Matcher, its label, and its entity's id or "".
Entry = tuple[Any, str, str]
# Some editors save "ë" as two characters.
_composed = partial(unicodedata.normalize, "NFC")


class UserLists:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._mapping = Mapping()
        self._character_mapping = Mapping(by_character=True)
        self._names: dict[bool, NameTable[tuple[str, str]]] = {
            False: NameTable(),
            True: NameTable(),
        }
        self._entries: list[Entry] = []
        self._patterns: PatternSet | None = None

    def add(self, entries: Sequence[Entry], ignorecase: bool = False) -> None:
        self._add_patterns([entry for entry in entries if not isinstance(entry[0], str)])
        fold = load_normaliser(self.lang).fold
        self._names[ignorecase].update(
            {
                name_key(fold(_composed(name.lower() if ignorecase else name))): (label, entity_id)
                for name, label, entity_id in entries
                if isinstance(name, str)
            }
        )

    def add_rules(
        self,
        sources: Sequence[str],
        effects: Sequence[Effect],
        path: str | None = None,
        lines: Sequence[int] = (),
    ) -> None:
        sources = list(map(_composed, sources))
        self._mapping.add(sources, effects, path, lines)
        normaliser = load_normaliser(self.lang)
        if not normaliser.spaced:
            self._character_mapping.add(list(map(normaliser.fold, sources)), effects, path, lines)

    def find(self, doc: Doc, text: str, aligner: Aligner) -> Iterator[Found]:
        """Every match in a Doc, whose folded text is `text`. An entity's id is the value."""
        starts, ends = aligner.starts, aligner.ends
        if self._mapping.sources:
            words = [_composed(token.text) for token in doc]
            mapping = self._mapping
            if self._character_mapping.sources and all(len(w) == 1 or w.isspace() for w in words):
                mapping, words = self._character_mapping, [text[i] for i in starts]
            for start, end, label in mapping.apply(doc, words):
                yield Found(starts[start], ends[end - 1], label)
        if self._patterns:
            for pattern in {pattern.needs: pattern for pattern in self._patterns.patterns}.values():
                pattern.require(doc, who=f"The gazetteer pattern {pattern.source}")
            for i, match in self._patterns.matches(doc):
                (start, end), (_, label, entity_id) = match.extent, self._entries[i]
                yield Found(starts[start], ends[end - 1], label, entity_id or None)
        for ignorecase, names in self._names.items():
            if names.entries:
                units = split(text)
                words = units.lower if ignorecase else units.words
                for i, j, (label, entity_id) in names.find(words):
                    yield Found(units.starts[i], units.ends[j - 1], label, entity_id or None)

    def to_dict(self) -> dict[str, Any]:
        numbers = {effect: i for i, effect in enumerate(dict.fromkeys(self._mapping.effects))}
        return {
            "names": [self._names[ignorecase].entries for ignorecase in (False, True)],
            "patterns": self._entries,
            "effects": list(map(tuple, numbers)),
            "rules": [self._mapping.sources, [numbers[e] for e in self._mapping.effects]],
        }

    @classmethod
    def from_dict(cls, lang: str, data: dict[str, Any]) -> "UserLists":
        lists = cls(lang)
        for ignorecase, names in zip((False, True), data["names"]):
            lists._names[ignorecase].update(names)
        lists._add_patterns(data["patterns"])
        effects = [Effect(label, tuple(old), *rest) for label, old, *rest in data["effects"]]
        sources, numbers = data["rules"]
        lists.add_rules(sources, [effects[i] for i in numbers])
        return lists

    def _add_patterns(self, entries: Sequence[Entry]) -> None:
        if entries:
            from ..patterns import PatternSet, TokenPattern

            known = self._patterns.patterns if self._patterns else ()
            self._patterns = PatternSet([*known, *(TokenPattern(entry[0]) for entry in entries)])
            self._entries += entries
