"""Lists of names: RegexNER mapping files, CSV, EntityRuler JSON Lines, and alias tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..mentions.aliases import Alias
from ..mentions.regexner import Effect
from ..mentions.user_lists import Entry
from .files import AnyPath, open_text, read_json
from .table import column_key, read_table

_MAPPING_COLUMNS = (
    "expected pattern, label, and perhaps overwrite, priority and group, between tabs"
)
# "0,75", but not "1,250", which may be over a thousand.
_DECIMAL_COMMA = re.compile(r"^(\d+),(?!(?<!^0,)\d{3}$)(\d+)$")


def read_mapping(path: Path, ignorecase: bool) -> tuple[list[str], list[Effect], list[int]]:
    """The pattern, effect and line number of each rule."""
    patterns, effects, numbers = [], [], []
    parsed: dict[str, Effect] = {}
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            pattern, tab, rest = line.partition("\t")
            if line.isspace() or (not tab and pattern.startswith("#")):
                continue
            if not (pattern := pattern.strip()):
                raise InputError(_MAPPING_COLUMNS, path, number)
            if rest not in parsed:
                parsed[rest] = _effect(rest, ignorecase, path, number)
            patterns.append(pattern)
            effects.append(parsed[rest])
            numbers.append(number)
    return patterns, effects, numbers


def read_name_table(path: Path) -> Iterator[Entry]:
    """Rows with the columns name, label and optionally id."""
    for number, (name, label, entity_id) in _read_columns(path, ["name", "label"], ["id"]):
        if not (name and label):
            raise InputError("the name or the label is empty", path, number)
        yield name, label, entity_id


def read_aliases(path: Path) -> Iterator[Alias]:
    """Rows with the columns alias, id and optionally prior, label and name."""
    for number, cells in _read_columns(path, Alias._fields[:2], Alias._fields[2:]):
        yield _alias(cells, path, number)


def parse_alias(record: Any) -> Alias:
    if not isinstance(record, Mapping) or not set(record) <= set(Alias._fields):
        raise InputError(f"expected the keys {', '.join(Alias._fields)}; got {record!r:.120}")
    cells = (record.get(key) for key in Alias._fields)
    return _alias(["" if cell is None else str(cell) for cell in cells], None, None)


def read_ruler_patterns(path: Path) -> Iterator[Entry]:
    return (parse_ruler_pattern(record, path, number) for number, record in read_json(path))


def parse_ruler_pattern(record: Any, path: AnyPath | None = None, line: int | None = None) -> Entry:
    """An entry as spaCy's EntityRuler takes it."""
    fields = record if isinstance(record, Mapping) else {}
    pattern, label = fields.get("pattern"), fields.get("label")
    is_name = isinstance(pattern, str) and pattern.strip()
    if not (isinstance(label, str) and label.strip() and (is_name or isinstance(pattern, list))):
        expected = 'a "label" and a "pattern", which is a name or a list of token patterns'
        raise InputError(f"expected {expected}; got {record!r:.120}", path, line)
    if isinstance(pattern, list):
        from ..patterns import TokenPattern

        TokenPattern(pattern, path=path, line=line)
    return pattern, label.strip(), str(fields.get("id") or "")


def _effect(columns: str, ignorecase: bool, path: Path, line: int) -> Effect:
    cells = [cell.strip() for cell in columns.rstrip().split("\t")]
    if len(cells) > 4 or not cells[0]:
        raise InputError(_MAPPING_COLUMNS, path, line)
    label, overwrite, priority, group = [*cells, "", "", ""][:4]
    return Effect(
        label,
        tuple(overwrite.replace(",", " ").split()),
        _number(priority, float, "priority", path, line),
        _number(group, int, "group", path, line),
        ignorecase,
    )


def _read_columns(
    path: Path, required: Sequence[str], optional: Sequence[str]
) -> Iterator[tuple[int, list[str]]]:
    with open_text(path) as stream:
        columns: list[str] = []
        for number, row in read_table(stream, path, required):
            if not columns:
                spelt = {column_key(name): name for name in row}
                columns = [spelt.get(key, "") for key in (*required, *optional)]
            yield number, [row.get(column, "").strip() for column in columns]


def _alias(cells: Sequence[str], path: Path | None, line: int | None) -> Alias:
    alias, entity_id, prior, label, name = cells
    if not (alias and entity_id):
        raise InputError("the alias or the id is empty", path, line)
    weight = _number(prior or "1", float, "prior", path, line)
    if weight < 0:
        raise InputError(f"the prior must not be negative, got {prior!r}", path, line)
    return Alias(alias, entity_id, weight, label, name)


def _number(cell: str, kind: type, name: str, path: Path | None, line: int | None) -> Any:
    try:
        number = kind(_DECIMAL_COMMA.sub(r"\1.\2", cell) if "," in cell else cell or 0)
    except ValueError:
        number = None
    if number is None or not isfinite(number) or (kind is int and number < 0):
        expected = "a whole number from 0" if kind is int else "a number"
        raise InputError(f"the {name} must be {expected}, got {cell!r}", path, line)
    return number
