"""Conditions on one token. Each finds all the positions of a sentence that meet it at once."""

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from .regexes import literals, whole_matcher
from .view import FOLDED, Sentence

# Attributes with values, one of which a sentence must have. A list of clauses needs them all.
Clause = frozenset[tuple[str, str]]

ATTRIBUTES = {
    "word": "word",
    "text": "word",
    "value": "word",
    "originaltext": "word",
    "lower": "word" + FOLDED,
    "lemma": "lemma",
    "tag": "tag",
    "pos": "tag",
    "upos": "upos",
    "cpos": "upos",
    "dep": "dep",
    "shape": "shape",
    "norm": "norm",
    "ner": "ner",
    "normalized": "normalized",
    "morph": "morph",
    "morphofeatures": "morph",
    "idx": "index",
    "index": "index",
}
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class Condition(ABC):
    text: str
    attributes: frozenset[str] = frozenset()
    clauses: Sequence[Clause] = ()

    def positions(self, sentence: Sentence) -> set[int]:
        """The positions that meet the condition. The set is shared: do not change it."""
        found = sentence.tested.get(self)
        if found is None:
            found = sentence.tested[self] = self.find(sentence)
        return found

    @abstractmethod
    def find(self, sentence: Sentence) -> set[int]: ...


class AnyToken(Condition):
    text = "any token"

    def find(self, sentence: Sentence) -> set[int]:
        return sentence.everything


ANY = AnyToken()


class OneOf(Condition):
    def __init__(self, attribute: str, values: Iterable[str], text: str) -> None:
        self.attribute, self.text = attribute, text
        self.values = frozenset(normalize("NFC", value) for value in values)
        self.attributes = frozenset([attribute])
        self.clauses = [frozenset((attribute, value) for value in self.values)]

    def find(self, sentence: Sentence) -> set[int]:
        where = sentence.where(self.attribute)
        return {p for value in self.values.intersection(where) for p in where[value]}


class Satisfies(Condition):
    def __init__(self, attribute: str, accept: Callable[[str], object], text: str) -> None:
        self.attribute, self.accept, self.text = attribute, accept, text
        self.attributes = frozenset([attribute])

    def find(self, sentence: Sentence) -> set[int]:
        where = sentence.where(self.attribute)
        return {p for value in filter(self.accept, where) for p in where[value]}


class Not(Condition):
    def __init__(self, part: Condition) -> None:
        self.part, self.attributes = part, part.attributes
        self.text = f"!{part.text}"

    def find(self, sentence: Sentence) -> set[int]:
        return sentence.everything - self.part.positions(sentence)


class _Combination(Condition):
    def __init__(self, parts: Sequence[Condition], sign: str) -> None:
        self.parts = parts
        self.attributes = frozenset().union(*(part.attributes for part in parts))
        self.text = "(" + sign.join(part.text for part in parts) + ")"


class And(_Combination):
    def __init__(self, parts: Sequence[Condition]) -> None:
        super().__init__(parts, " & ")
        self.clauses = [clause for part in parts for clause in part.clauses]

    def find(self, sentence: Sentence) -> set[int]:
        return set.intersection(*(part.positions(sentence) for part in self.parts))


class Or(_Combination):
    def __init__(self, parts: Sequence[Condition]) -> None:
        super().__init__(parts, " | ")
        self.clauses = either([part.clauses for part in parts])

    def find(self, sentence: Sentence) -> set[int]:
        return set.union(*(part.positions(sentence) for part in self.parts))


def conjunction(parts: Sequence[Condition]) -> Condition:
    return ANY if not parts else parts[0] if len(parts) == 1 else And(parts)


# Cached, so that patterns share their conditions, and with them the work on each sentence.
@lru_cache(maxsize=8192)
def equals(attribute: str, value: str, ignorecase: bool = False) -> Condition:
    return _one_of(attribute, [value], ignorecase, f'{{{_name(attribute)}:"{value}"}}')


@lru_cache(maxsize=8192)
def matches(attribute: str, regex: str, ignorecase: bool = False) -> Condition:
    """Raises ValueError if the regex is malformed."""
    text = f"{{{_name(attribute)}:/{regex}/}}"
    regex = normalize("NFC", regex)
    flags = re.match(r"\(\?(?:iu?|ui)\)", regex)
    if flags:
        regex, ignorecase = regex[flags.end() :], True
    values = literals(regex)
    if values is not None:
        return _one_of(attribute, values, ignorecase, text)
    return Satisfies(attribute, whole_matcher("(?i)" * ignorecase + regex), text)


def compares(attribute: str, sign: str, number: str) -> Condition:
    """Values that are not numbers fail every comparison, `!=` too."""
    compare, limit = COMPARISONS[sign], float(number)
    return Satisfies(
        attribute,
        lambda value: NUMBER.fullmatch(value) and compare(float(value), limit),
        f"{{{_name(attribute)}{sign}{number}}}",
    )


def _one_of(attribute: str, values: Iterable[str], ignorecase: bool, text: str) -> OneOf:
    if ignorecase:
        return OneOf(attribute.removesuffix(FOLDED) + FOLDED, map(str.lower, values), text)
    return OneOf(attribute, values, text)


def _name(attribute: str) -> str:
    return "lower" if attribute.endswith(FOLDED) else attribute


def either(alternatives: Sequence[Sequence[Clause]]) -> list[Clause]:
    """What a sentence must have to meet any one of several lists of clauses."""
    if not all(alternatives):
        return []
    shared = set(alternatives[0]).intersection(*alternatives[1:])
    rarest = frozenset().union(*(min(clauses, key=commonness) for clauses in alternatives))
    return [*shared, rarest]


@lru_cache(maxsize=8192)
def commonness(clause: Clause) -> float:
    """A guess at how often sentences meet a clause: long words are rare, and labels are not."""
    return sum(
        2.0 ** -min(len(value.encode(errors="replace")), 12)
        if attribute.startswith(("word", "lemma", "norm", "char"))
        else 0.2
        if attribute.startswith(("ner", "ent"))
        else 1.0
        for attribute, value in clause
    )
