"""Labelled text with one fact a row: CSV, and what `extract` writes."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import TriplesError
from .align import Offsets
from .annotation import UNTYPED, Annotation, Fact, Mention
from .files import open_text
from .output import SIDES, flatten_row
from .table import column_key, plain_cell, read_table

_FACT = ("subject", "relation", "object")


def csv_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    with open_text(path) as lines:
        yield from read_table(lines, path, _FACT)


def parse_csv_row(cells: dict[str, str]) -> Annotation:
    row: dict[str, Any] = {column_key(name): plain_cell(cell) for name, cell in cells.items()}
    row["qualifiers"] = json.loads(row.get("qualifiers") or "{}")
    return _parse(row)


def parse_json_row(row: dict[str, Any]) -> Annotation:
    return _parse(flatten_row(row))


def _parse(row: Mapping[str, Any]) -> Annotation:
    """A row with no subject, relation or object gives a text without triples."""
    text = row["sentence"] if "sentence" in row else row["text"]
    if not text.strip():
        raise TriplesError("the row has no text")
    subject, relation, object_ = fact = [(row[column] or "").strip() for column in _FACT]
    annotation = Annotation(text, sentences=None, document=str(row.get("doc") or "") or None)
    if all(fact):
        places = _locate(row, text) or (subject, object_)
        s, o = (
            Mention(
                place, (row.get(f"{side}_label") or UNTYPED).strip(), row.get(f"{side}_id") or ""
            )
            for side, place in zip(SIDES, places)
        )
        annotation.facts.append(Fact(s, relation, o, row.get("qualifiers") or {}))
    elif any(fact) or any(row.get(f"{side}_start") for side in SIDES):
        raise TriplesError("give all of subject, relation and object, or none of them")
    return annotation


def _offset(row: Mapping[str, Any], column: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,15})(\.0*)?", str(row[column]).strip())):
        raise TriplesError(f"{column} must be a character offset, got {row[column]!r:.60}")
    return int(match[1])


def _locate(row: Mapping[str, Any], text: str) -> tuple[Offsets, Offsets] | None:
    """Where the arguments are, by offsets into `text` or into a document that holds it."""
    if any(row.get(f"{side}_start") in (None, "") for side in SIDES):
        return None
    subject, object_ = row["subject"], row["object"]
    start = _offset(row, "subject_start")
    gap = _offset(row, "object_start") - start

    def fits(at: int) -> bool:
        inside = min(at, at + gap) >= 0
        return inside and text.startswith(subject, at) and text.startswith(object_, at + gap)

    if not fits(start):
        start = text.find(subject)
        while start >= 0 and not fits(start):
            start = text.find(subject, start + 1)
    if start < 0:
        return None
    return (start, start + len(subject)), (start + gap, start + gap + len(object_))
