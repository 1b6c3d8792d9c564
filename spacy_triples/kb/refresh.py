"""Post-processing: from mentions and triples to entities and facts. The rules are in sql/."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..schema import Relation, Schema
from .edits import apply_edits
from .names import NAME, describe_places
from .store import Store, script

_DERIVED = ("relinked", "entity", "alias", "fact", "evidence")
_SPELLING = """
CREATE TEMP TABLE spelling AS
SELECT id, name, label, key, place, form = 'value' AS is_value, count(*) AS mentions
FROM linked_mention WHERE id IS NOT NULL GROUP BY ALL"""
# An alias table or the user's edits may have given a place another id than GeoNames has for it.
_PLACES = """
WITH vote AS (
    SELECT place, id, sum(mentions) AS votes FROM spelling
    WHERE place IS NOT NULL AND NOT is_value GROUP BY place, id
    QUALIFY row_number() OVER (PARTITION BY id ORDER BY id = place DESC, votes DESC, place) = 1
)
SELECT place, arg_max(id, (votes, id)) FROM vote GROUP BY place"""
_PLACE_COLUMNS = (
    "id VARCHAR, name VARCHAR, key VARCHAR, label VARCHAR, region VARCHAR, country VARCHAR"
)


class Slot(NamedTuple):
    """A relation in the direction in which its claims are counted."""

    relation: str
    inverse: str | None = None
    fits: bool = True
    single: bool = False
    inverse_single: bool = False
    irreflexive: bool = False


def refresh(store: Store) -> None:
    with store.transaction():
        for table in _DERIVED:
            store.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table} LIMIT 0")
        store.execute("DELETE FROM pipeline WHERE pipeline NOT IN (SELECT pipeline FROM document)")
        if store.rows("FROM mention WHERE form = 'unconfirmed' LIMIT 1"):
            store.execute(script("nested"))
        apply_edits(store)
        store.execute(_SPELLING)
        _list_places(store)
        store.execute(script("entities"))
        _list_slots(store)
        for finder in ("orient", "infer"):
            for name in (finder, "claims", "constraints"):
                store.execute(script(name))
        store.execute(script("facts"))
        store.execute("DROP VIEW standing; UPDATE meta SET stale = false")
        for (table,) in store.rows("SELECT table_name FROM duckdb_tables WHERE temporary"):
            store.execute(f"DROP TABLE temp.{table}")


def _list_places(store: Store) -> None:
    store.put("place", _PLACE_COLUMNS, describe_places(dict(store.rows(_PLACES))))
    store.execute("DELETE FROM place WHERE rowid NOT IN (SELECT min(rowid) FROM place GROUP BY id)")


def _list_slots(store: Store) -> None:
    """Tell the SQL how the schema reads each relation between the types that it occurs with."""
    schema = store.schema
    usages = store.rows("SELECT DISTINCT relation, subject_label, object_label FROM stated")
    readings = {usage: _read(schema, *usage) for usage in usages}
    widenings = set(_widen(schema, {slot for slot, _ in readings.values()}))
    slots = {slot for slot, _ in readings.values()} | {wider for _, _, wider in widenings}
    numbers = {slot: i for i, slot in enumerate(sorted(slots, key=repr))}
    store.put(
        "slot",
        "slot INTEGER, relation VARCHAR, inverse VARCHAR, fits BOOLEAN, single BOOLEAN, "
        "inverse_single BOOLEAN, irreflexive BOOLEAN",
        ((number, *slot) for slot, number in numbers.items()),
    )
    store.put(
        "reading",
        "relation VARCHAR, subject_label VARCHAR, object_label VARCHAR, slot INTEGER, "
        "turned BOOLEAN, mutual BOOLEAN",
        (
            (*usage, numbers[slot], flipped, slot.inverse == slot.relation)
            for usage, (slot, flipped) in readings.items()
        ),
    )
    store.put(
        "widening",
        "slot INTEGER, label VARCHAR, wider_slot INTEGER",
        ((numbers[slot], label, numbers[wider]) for slot, label, wider in widenings),
    )


def _read(schema: Schema, name: str, subject: str, object_: str) -> tuple[Slot, bool]:
    """The slot for a triple, and whether its subject and object change places there."""
    if name not in schema and name not in schema.families:
        forward = [r for r in schema.values() if r.inverse_for(subject) == name]
        if not forward:
            return Slot(name), False
        slot, flipped = _read(schema, forward[0].name, object_, subject)
        return (slot, not flipped) if slot.fits else (Slot(name, fits=False), False)
    family = schema[name].family or name if name in schema else name
    # An entity's type may differ from its mention's, as when a "city" turns out to be a country.
    options = [schema[name]] if name in schema else []
    fitting = (r for r in options + schema.families.get(family, []) if _fits(r, subject, object_))
    if (relation := next(fitting, None)) is None:
        return Slot(name, fits=False), False
    slot = _slot(schema, relation, object_)
    inverse = schema.get(slot.inverse or "")
    if inverse and inverse.name < relation.name and _fits(inverse, object_, subject):
        opposite = _slot(schema, inverse, subject)
        if opposite.inverse == relation.name:
            return opposite, True
    return slot, False


def _fits(relation: Relation, subject: str, object_: str) -> bool:
    """Whether the relation takes these types. A mention without a type fits anywhere."""
    return all(
        label in ("", NAME, *allowed) or not allowed
        for label, allowed in ((subject, relation.subjects), (object_, relation.objects))
    )


def _slot(schema: Schema, relation: Relation, object_: str) -> Slot:
    inverse = relation.inverse_for(object_ or next(iter(relation.objects), ""))
    inverse_single = inverse is not None and inverse in schema and schema[inverse].single
    return Slot(relation.name, inverse, True, relation.single, inverse_single, irreflexive=True)


def _widen(schema: Schema, slots: Iterable[Slot]) -> Iterator[tuple[Slot, str, Slot]]:
    """For each slot of a place family, the slots for a region and for a country."""
    for slot in slots:
        family = schema[slot.relation].family if slot.fits and slot.relation in schema else None
        for relation in schema.families.get(family or "", ()):
            for label in {"STATE_OR_PROVINCE", "COUNTRY"}.intersection(relation.objects):
                yield slot, label, _slot(schema, relation, label)
