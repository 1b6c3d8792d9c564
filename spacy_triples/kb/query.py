"""Finding entities and slots by name, and hopping from entity to entity."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from ..errors import TriplesError
from ..schema import Schema
from .answers import Answer, Entity, Selection, read_answers
from .names import ids_for_name, search_key
from .store import Store

# The relations that a hop follows, or None for all.
Relations = Sequence[str] | None


def among(column: str, numbers: Iterable[int]) -> str:
    return f"{column} IN (SELECT unnest({sorted(set(numbers))}::INTEGER[]))"


def find_entities(store: Store, name: str) -> list[Entity]:
    """The entity with this id, or else those with this name, the likeliest first."""
    langs = [lang for (lang,) in store.rows("SELECT DISTINCT lang FROM pipeline ORDER BY ALL")]
    select = "SELECT id, name, label FROM entity WHERE {} ORDER BY {}"
    order = "is_value, mentions DESC, id"
    rows = store.rows(select.format("id = ?", order), [name])
    if not rows:
        keys = [key for lang in {"en", *langs} if (key := search_key(name, lang))]
        sql = "SELECT entity FROM alias WHERE key IN (SELECT unnest(?::VARCHAR[]))"
        numbers = [number for (number,) in store.rows(sql, [keys])]
        rows = store.rows(select.format(among("entity", numbers), order)) if numbers else []
    if not rows:
        ids = [id_ for lang in langs for id_ in ids_for_name(name, lang)]
        either = "list_contains(?::VARCHAR[], id) OR lower(name) = lower(?)"
        rows = store.rows(select.format(either, order), [ids, name])
    return [Entity(*row) for row in rows]


def unknown_entity(store: Store, name: str) -> TriplesError:
    near = store.rows(
        "SELECT name FROM entity WHERE NOT is_value AND (contains(lower(name), lower($name)) "
        "OR jaro_winkler_similarity(lower(name), lower($name), 0.88) > 0) "
        "GROUP BY name ORDER BY max(mentions) DESC, name LIMIT 5",
        {"name": name[:200]},
    )
    hint = f" Similar names: {', '.join(repr(row[0]) for row in near)}" if near else ""
    return TriplesError(f"No entity is called {name!r}.{hint}")


def known_slots(schema: Schema) -> set[str]:
    """The schema's relations and their inverses."""
    labels = ("PERSON", "ORGANIZATION", "GPE")
    inverses = (r.inverse_for(label) for r in schema.values() for label in labels)
    return {*schema, *filter(None, inverses)}


def relations_for(store: Store, slot: str) -> list[str]:
    """The relations that a query means by a slot, a family of slots, or a slot without prefix."""
    schema = store.schema
    groups = {name: [name] for name in known_slots(schema)}
    groups.update({name: [r.name for r in family] for name, family in schema.families.items()})
    if slot in groups:
        return groups[slot]
    short = [r for name in groups if re.sub(r"^\w+:", "", name) == slot for r in groups[name]]
    if short or store.rows("FROM fact WHERE relation = ? LIMIT 1", [slot]):
        return [slot, *short]
    used = [relation for (relation,) in store.rows("SELECT DISTINCT relation FROM fact")]
    near = get_close_matches(slot, sorted({*groups, *used}))
    raise TriplesError(f"There is no slot {slot!r}." + f" Similar: {', '.join(near)}" * bool(near))


def of_subjects(store: Store, ids: Iterable[str]) -> str:
    """The condition that a fact is about one of these entities."""
    sql = "SELECT entity FROM entity WHERE id IN (SELECT unnest(?::VARCHAR[]))"
    return among("subject", (number for (number,) in store.rows(sql, [list(ids)])))


def _hop(
    store: Store, questions: Sequence[tuple[Iterable[str], Relations]], selection: Selection
) -> list[dict[str, list[Answer]]]:
    """For each question, the facts of each of its entities. One statement reads them all."""
    asked = [(list(ids), relations) for ids, relations in questions]
    facts: dict[str, list[Answer]] = {id_: [] for ids, _ in asked for id_ in ids}
    if facts:
        conditions, parameters = [of_subjects(store, facts)], {}
        if all(relations is not None for _, relations in asked):
            conditions.append("list_contains($relations, relation)")
            parameters["relations"] = list({r for _, relations in asked for r in relations or ()})
        with store.joins_as_written():
            for answer in read_answers(store, *selection.sql(*conditions, **parameters)):
                facts[answer.subject.id].append(answer)
    return [
        {id_: [a for a in facts[id_] if wanted is None or a.relation in wanted] for id_ in ids}
        for ids, wanted in asked
    ]


def first_hops(
    store: Store, questions: Sequence[tuple[Sequence[Entity], Relations]], selection: Selection
) -> list[list[Answer]]:
    """For each list of namesakes, the facts of the first that has any.

    A bare name is a new entity in each document, whose id ends in "@...". They answer together.
    """
    asked = [([entity.id for entity in namesakes], wanted) for namesakes, wanted in questions]
    answers = []
    for facts in _hop(store, asked, selection):
        pooled: dict[str, list[Answer]] = {}
        for id_, found in facts.items():
            pooled.setdefault(id_.partition("@")[0], []).extend(found)
        answers.append(next(filter(None, pooled.values()), []))
    return answers


def second_hops(
    store: Store, questions: Sequence[tuple[list[Answer], Relations]], selection: Selection
) -> list[list[Answer]]:
    """The same answers, each accepted one with the answers for its object."""

    def goes_on(answer: Answer, relations: Relations) -> bool:
        return bool(relations) and answer.verdict == "accepted"

    asked = [([a.object.id for a in found if goes_on(a, r)], r or ()) for found, r in questions]
    return [
        [replace(a, answers=facts[a.object.id]) if goes_on(a, r) else a for a in found]
        for (found, r), facts in zip(questions, _hop(store, asked, selection))
    ]
