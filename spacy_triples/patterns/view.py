"""A Doc's annotations as plain Python values, read once and only when a pattern asks."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, count
from typing import Any, TypeVar
from unicodedata import normalize

import numpy
from spacy import attrs
from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from ..mention import get_mentions
from ..sentences import Bounds, sentence_bounds

T = TypeVar("T")

# An attribute with this suffix has the values of the plain one in lower case.
FOLDED = ".lower"
# The characters of each word, as an attribute.
CHARACTERS = "characters"
_STORED = {
    "word": attrs.ORTH,
    "lemma": attrs.LEMMA,
    "tag": attrs.TAG,
    "upos": attrs.POS,
    "dep": attrs.DEP,
    "shape": attrs.SHAPE,
    "norm": attrs.NORM,
    "ner": attrs.ENT_TYPE,
    "morph": attrs.MORPH,
}


# A string's id is its hash in every Vocab, and a dict is several times faster than a StringStore.
_known: dict[int, str] = {}
_MAX_KNOWN = 20_000


def _strings(ids: list[int], store: StringStore) -> list[str]:
    global _known
    if len(_known) > _MAX_KNOWN:
        _known = {}  # not `clear`: another thread may be reading it
    known = _known
    for id_ in set(ids).difference(known):
        known[id_] = normalize("NFC", store[id_])
    return list(map(known.__getitem__, ids))


class Memo:
    """Keeps what several patterns would each compute."""

    def __init__(self) -> None:
        self._memo: dict[Hashable, Any] = {}

    def once(self, compute: Callable[..., T], *args: Hashable) -> T:
        """`compute(self, *args)`, computed the first time it is asked for."""
        key = (compute, *args)
        if key not in self._memo:
            self._memo[key] = compute(self, *args)
        return self._memo[key]


class Passage(Memo):
    """A Doc or a Span, with a list of strings for each attribute."""

    def __init__(self, text: Doc | Span) -> None:
        super().__init__()
        self.text = text
        self.doc = text.doc
        self.start = text.start if isinstance(text, Span) else 0

    def sentences(self, keep_spaces: bool = False) -> Iterator["Sentence"]:
        """The sentences of a Doc. A Span counts as one."""
        if isinstance(self.text, Span):
            yield self.whole(keep_spaces)
        else:
            yield from (Sentence(self, b, keep_spaces) for b in sentence_bounds(self.doc))

    def whole(self, keep_spaces: bool = False) -> "Sentence":
        return Sentence(self, (self.start, self.start + len(self.text)), keep_spaces)

    def array(self, attribute: int) -> numpy.ndarray:
        return self.text.to_array([attribute]).reshape(-1)  # type: ignore[union-attr]

    def column(self, attribute: str) -> list[str]:
        return self.once(Passage._read, attribute)

    def _read(self, attribute: str) -> list[str]:
        ids = self.array(_STORED[attribute]).tolist()
        values = _strings(ids, self.doc.vocab.strings)
        if attribute == "lemma" and 0 in ids:
            return [lemma or word for lemma, word in zip(values, self.column("word"))]
        return values

    @cached_property
    def spaces(self) -> set[int]:
        """The Doc indices of white-space tokens."""
        words = self.column("word")
        return set(compress(count(self.start), map(str.isspace, words)))

    @cached_property
    def heads(self) -> list[int]:
        offsets = self.array(attrs.HEAD).view("int64").tolist()
        return [i + offset for i, offset in enumerate(offsets, self.start)]

    @cached_property
    def mentions(self) -> dict[int, list[Span]]:
        """The mentions over each token that has some, by Doc index."""
        covering: dict[int, list[Span]] = {}
        for mention in get_mentions(self.doc):
            for i in range(mention.start, mention.end):
                covering.setdefault(i, []).append(mention)
        return covering


class Sentence(Memo):
    """The tokens that a pattern sees at one time, numbered from 0: their *positions*."""

    def __init__(self, passage: Passage, bounds: Bounds, keep_spaces: bool) -> None:
        super().__init__()
        self.passage, self.bounds = passage, bounds
        self.indices: Sequence[int] = range(*bounds)
        if not keep_spaces and not passage.spaces.isdisjoint(self.indices):
            self.indices = [i for i in self.indices if i not in passage.spaces]
        self.size = len(self.indices)
        self.tested: dict[object, set[int]] = {}
        self._where: dict[str, dict[str, list[int]]] = {}

    @cached_property
    def everything(self) -> set[int]:
        return set(range(self.size))

    @cached_property
    def words(self) -> list[str]:
        return self.column("word")

    def column(self, attribute: str) -> list[str]:
        return self.select(self.passage.column(attribute))

    def select(self, values: list[T]) -> list[T]:
        """This sentence's share of a list with an item for each token of the passage."""
        offset = self.passage.start
        if isinstance(self.indices, range):
            return values[self.bounds[0] - offset : self.bounds[1] - offset]
        return [values[i - offset] for i in self.indices]

    def where(self, attribute: str) -> dict[str, list[int]]:
        """The positions at which each value of an attribute occurs."""
        if attribute not in self._where:
            table: dict[str, list[int]] = {}
            for position, value in self._values(attribute):
                if value in table:
                    table[value].append(position)
                else:
                    table[value] = [position]
            self._where[attribute] = table
        return self._where[attribute]

    def _values(self, attribute: str) -> Iterator[tuple[int, str]]:
        """Each position with its value: several times, if it has several."""
        if attribute == "word" + FOLDED:
            return enumerate(map(str.lower, self.words))
        if attribute.endswith(FOLDED):
            return ((p, value.lower()) for p, value in self._values(attribute[: -len(FOLDED)]))
        if attribute in ("ner", "ent_type"):
            return self._labels(outside="O" if attribute == "ner" else "")
        if attribute == "normalized":
            values = ((p, mention._.mention_value) for p, mention in self._mentions())
            return ((p, str(value)) for p, value in values if value is not None)
        if attribute == "morph":
            return ((p, f) for p, text in enumerate(self.column("morph")) for f in text.split("|"))
        if attribute == "index":
            return ((p, str(p + 1)) for p in range(self.size))
        if attribute == CHARACTERS:
            return ((p, c) for p, word in enumerate(self.words) for c in word)
        return enumerate(self.column(attribute))

    def _mentions(self) -> Iterator[tuple[int, Span]]:
        covering = self.passage.mentions
        return ((p, m) for p, i in enumerate(self.indices) if i in covering for m in covering[i])

    def _labels(self, outside: str) -> Iterator[tuple[int, str]]:
        labels = [label or outside for label in self.column("ner")]
        if not self.passage.mentions:
            return enumerate(labels)
        nested = []
        for position, mention in self._mentions():
            if labels[position] == outside:
                labels[position] = mention.label_
            else:
                nested.append((position, mention.label_))
        return chain(enumerate(labels), nested)

    def doc_bounds(self, start: int, end: int) -> Bounds:
        """A range of positions as a range of Doc indices."""
        if start < end:
            return self.indices[start], self.indices[end - 1] + 1
        i = self.indices[start] if start < self.size else self.bounds[1]
        return i, i

    def quote(self, positions: Collection[int]) -> str:
        """A few of these tokens, for a message."""
        shown = ", ".join(repr(self.words[p]) for p in sorted(positions)[:4])
        return shown + (", ..." if len(positions) > 4 else "")
