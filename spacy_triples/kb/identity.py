"""What each mention stands for: an entity with an id that holds across documents, or a value."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..characters import fold
from ..mentions.identity import entity_id, entity_kind, load_naming
from ..mentions.labels import ACTORS, NUMERIC, kbp_label
from ..mentions.places import PREFIX, load_places
from ..mentions.spans import ANAPHOR, extension_key
from ..schema import PLACE
from .names import NAME, search_key


class Identity(NamedTuple):
    """The last columns of a mention's row."""

    label: str
    form: str
    id: str | None
    name: str | None
    key: str | None = None
    place: str | None = None


class Identifier:
    """Reads what the linker wrote on a Doc's mentions. Without a linker, it goes by their names."""

    def __init__(self, doc: Doc, text: str, mentions: Sequence[Span]) -> None:
        self.notes, self.lang, self.text, self.mentions = doc.user_data, doc.lang_, text, mentions

    def __call__(self, span: Span) -> Identity:
        text = self.text[span.start_char : span.end_char]
        value = self.notes.get(extension_key("mention_value", span))
        name = self.notes.get(extension_key("entity_name", span))
        is_anaphor = span.id_ == ANAPHOR
        found = _identify(text, span.label_, span.kb_id_, name, value, is_anaphor, self.lang)
        if found.id or found.form != "name" or not found.name:
            return found
        name = found.name
        if found.label == "PERSON":
            bearers = self._full_names.get(load_naming(self.lang).person(name), {})
            name = next(iter(bearers.values())) if len(bearers) == 1 else name
        return found._replace(id=entity_id(name, found.label, self.lang, self.text), name=name)

    @cached_property
    def _full_names(self) -> dict[tuple[str, ...], dict[tuple[str, ...], str]]:
        """For each single name, such as Byrne, the people of the Doc who bear it."""
        names: dict[tuple[str, ...], dict[tuple[str, ...], str]] = {}
        for mention in self.mentions:
            if kbp_label(mention.label_) == "PERSON":
                name = " ".join(mention.text.split())
                parts = load_naming(self.lang).person(name)
                for part in parts if len(parts) > 1 else ():
                    names.setdefault((part,), {}).setdefault(parts, name)
        return names


@lru_cache(maxsize=20_000, typed=True)
def _identify(
    text: str, label: str, kb_id: str, name: Any, value: Any, is_anaphor: bool, lang: str
) -> Identity:
    text, label = " ".join(text.split()), kbp_label(label)
    value = None if value is None else str(value)
    place = value if value and value.startswith(PREFIX) else None
    if entity_kind(label) is None:
        return _value(label, text, value, lang)._replace(place=place)
    name = " ".join(str(name).split()) if name else None
    # "US" and "IT" are names.
    is_pronoun = fold(text, lang).lower() in load_naming(lang).pronouns and not text[1:].isupper()
    if is_anaphor or (is_pronoun and label in (*ACTORS, "")):
        return Identity(label, "pronoun" if is_pronoun else "nominal", kb_id or None, name)
    if not any(map(str.isalnum, text)):
        return Identity(label, "nominal", None, None)
    if kb_id.startswith(PREFIX):
        place = kb_id
    elif not (kb_id or place) and label in PLACE:
        meaning = load_places(lang).look_up(text)
        place = meaning.default.id if meaning and meaning.default else None
    return Identity(label, "name", kb_id or place, name or text, search_key(text, lang), place)


def _value(label: str, text: str, value: str | None, lang: str) -> Identity:
    name = value if value and label in NUMERIC else text
    normal = value or fold(text, lang).casefold()
    return Identity(label, "value", f"{label.lower()}={normal}", name, search_key(text, lang))


def as_filler(relation: str, text: str, identity: Identity, lang: str) -> Identity:
    """What a mention stands for as the object of `relation`."""
    if relation.endswith(":alternate_names"):
        return _value(NAME, " ".join(text.split()), None, lang)._replace(key=None)
    if relation == "per:age" and (years := re.fullmatch(r"P(\d+)Y", identity.name or "")):
        return _value("NUMBER", text, years[1], lang)
    if relation.endswith("_of_headquarters") and identity.form == "value" and identity.place:
        return Identity("COUNTRY", "nominal", identity.place, None, None, identity.place)
    return identity


def unconfirmed(text: str, lang: str) -> Identity:
    """Part of an organisation's name, which is an entity only if the corpus says so."""
    return Identity("ORGANIZATION", "unconfirmed", None, None, search_key(text, lang))
