"""`KnowledgeBase`: documents in, checked facts with their evidence out."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..errors import TriplesError
from ..formats.files import AnyPath
from ..formats.texts import Text
from ..scoring.slots import Filler, Query, score_slots
from .answers import Answer, Entity, Selection, read_answers
from .edits import Edit, add_edits
from .export import export
from .query import (
    find_entities,
    first_hops,
    of_subjects,
    relations_for,
    second_hops,
    unknown_entity,
)
from .refresh import refresh
from .report import Report
from .store import Store

# spaCy takes far longer to import than a query to run, so the methods that need it import it.
if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from .annotate import Runner

logger = logging.getLogger("spacy_triples")


class KnowledgeBase:
    """The knowledge base in the DuckDB file `path`, which is made if need be, or in memory.

    The methods that read facts take these options: `cutoff` (the most answers for each entity and
    slot), `min_confidence`, `status`, `inferred=False` and `inverses=False` (leave those out),
    `losers=True` (add the facts that a constraint or the user ruled out), and `sentences` (the
    most evidence for each fact).
    """

    def __init__(
        self,
        path: AnyPath | None = None,
        *,
        read_only: bool = False,
        memory_limit: str | None = None,
    ) -> None:
        self._store = Store(path, read_only=read_only, memory_limit=memory_limit)
        if read_only and self._store.is_stale:
            logger.warning("%s: a build was cut short, so the facts lag behind: run it again", path)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Building

    def add(
        self,
        texts: Iterable[Any],
        nlp: Language,
        *,
        runner: Runner | None = None,
        prune: bool = False,
        model: str | None = None,
        report: Report | None = None,
        progress: Callable[[Report], None] | None = None,
    ) -> Report:
        """Run `nlp` on the texts that are new or have changed, and bring the facts up to date.

        A text is a string, a pair of id and string, or a dict with `text`, `id` and metadata.
        `prune` removes the other documents of the pipeline's language. `model` is the name or path
        to record, by which `nlp` can be loaded again.
        """
        from .annotate import Annotator, run_here
        from .build import Build

        if isinstance(texts, str | Mapping):
            raise TriplesError("Expected a list of texts, such as [text] or texts_by_id.items()")
        build = Build(self._store, nlp, report or Report(), model, progress)
        with closing((runner or run_here)(Annotator(nlp), build.batches(texts))) as shards:
            build.load(shards)
        if prune:
            build.prune()
        self.refresh()
        return build.report

    def add_docs(self, docs: Mapping[str, Doc], nlp: Language) -> Report:
        """Add or replace Docs, by id, that `nlp` or you have annotated already.

        The entries of `doc.user_data` that are strings or numbers become the metadata.
        """
        from .build import Build
        from .rows import Rows

        build, rows = Build(self._store, nlp, Report()), Rows()
        for id_, doc in docs.items():
            meta = {
                key: value
                for key, value in doc.user_data.items()
                if isinstance(key, str) and isinstance(value, str | int | float)
            }
            annotations = doc.to_bytes(exclude=["tensor", "strings"]).hex()
            if job := build.job_for(Text(str(id_), doc.text, meta), salt=annotations):
                rows.add(job, [(0, doc)])
        build.load([rows.to_shard()])
        self.refresh()
        return build.report

    def add_relations(self, schema: Mapping[str, Mapping[str, Any]]) -> None:
        """Add to the schema, as the `schema` option of a component does."""
        self._store.add_relations(schema)

    def remove(self, ids: str | Iterable[str]) -> int:
        """Remove documents and all that rests on them alone. Returns how many there were."""
        wanted = {ids} if isinstance(ids, str) else set(ids)
        self._check_documents(wanted)
        with self._store.transaction():
            self._store.delete_documents(sorted(wanted))
        self.refresh()
        return len(wanted)

    def refresh(self) -> None:
        """Work out the facts again if they lag behind. The other methods see to this."""
        if self._store.is_stale and not self._store.read_only:
            refresh(self._store)

    def _check_documents(self, ids: Iterable[str]) -> None:
        sql = "SELECT unnest(?::VARCHAR[]) EXCEPT SELECT id FROM document ORDER BY 1 LIMIT 5"
        if missing := self._store.rows(sql, [list(ids)]):
            raise TriplesError(f"No document has the id {', '.join(repr(m[0]) for m in missing)}")

    # Reading

    def totals(self) -> dict[str, int]:
        """How many documents, entities with facts, and accepted facts without their inverses."""
        return self.sql(
            "SELECT (SELECT count(*) FROM document) AS documents, "
            "count(DISTINCT subject) AS entities, "
            "count(*) FILTER (verdict = 'accepted' AND NOT inverse) AS facts FROM fact"
        )[0]

    def find(self, name: str) -> list[Entity]:
        """The entity with this id, or else those with this name, the most mentioned first."""
        self.refresh()
        return find_entities(self._store, name)

    def entity(self, name: str) -> Entity:
        """The one entity with this id or name."""
        found = self.find(name)
        if not found:
            raise unknown_entity(self._store, name)
        if len(found) > 1:
            # The region that is inferred from the city of Beijing is no rival for its name.
            sql = (
                "SELECT id FROM entity WHERE mentions > 0 AND NOT is_value AND list_contains(?, id)"
            )
            named = {id_ for (id_,) in self._store.rows(sql, [[entity.id for entity in found]])}
            found = [entity for entity in found if entity.id in named] or found
        if len(found) > 1:
            ids = ", ".join(f"{entity.id} ({entity.label})" for entity in found[:10])
            raise TriplesError(f"Several entities are called {name!r}. Give an id: {ids}")
        return found[0]

    def query(
        self,
        name: str,
        *slots: str,
        nlp: Language | None = None,
        reread: bool = False,
        label: str | None = None,
        sentences: int | None = 3,
        **options: Any,
    ) -> list[Answer]:
        """An entity's facts: all, or those in a slot, or those with the `answers` in a second slot.

        Of several namesakes, the most mentioned that has an answer is taken; `label` picks a type.
        With `nlp`, StringMatch runs if the name is unknown, or if `reread` is set: the documents
        that spell it are read again, with each occurrence as a mention. The base does not change.
        """
        selection = Selection(sentences=sentences, **options)
        (answers,) = self._ask([(name, slots)], selection, nlp, reread, label)
        if answers is None:
            raise unknown_entity(self._store, name)
        return answers

    def _ask(
        self,
        queries: Sequence[tuple[str, Sequence[str]]],
        selection: Selection,
        nlp: Language | None,
        reread: bool = False,
        label: str | None = None,
    ) -> list[list[Answer] | None]:
        """The answers for each name and slots, or None for an unknown name."""
        if any(len(slots) > 2 for _, slots in queries):
            raise TriplesError("A query has at most two slots")
        self.refresh()
        store = self._store
        relations = cache(lambda *slot: relations_for(store, *slot) if slot else None)
        find = cache(
            lambda name: [e for e in find_entities(store, name) if label in (None, e.label)]
        )
        matcher = None
        if nlp:
            from .string_match import StringMatch

            matcher = StringMatch(store, nlp, selection)
        questions = [(find(name), relations(*slots[:1])) for name, slots in queries]
        found, known = first_hops(store, questions, selection), [bool(e) for e, _ in questions]
        for i, (name, slots) in enumerate(queries):
            if matcher and (reread or not known[i]):
                answers = matcher(name, label, relations(*slots[:1]))
                found[i], known[i] = answers or found[i], known[i] or answers is not None
        further = [(answers, relations(*slots[1:])) for answers, (_, slots) in zip(found, queries)]
        found = second_hops(store, further, selection)
        return [answers if is_known else None for answers, is_known in zip(found, known)]

    def load_pipeline(self, name: str) -> Language | None:
        """For StringMatch, the recorded pipeline of the documents that spell `name`, if any do."""
        from ..pipeline.loading import load_pipeline
        from .string_match import pipeline_spelling

        recorded = pipeline_spelling(self._store, name)
        return load_pipeline(*recorded) if recorded else None

    def facts(self, ids: Iterable[str] | None = None, **options: Any) -> Iterator[Answer]:
        """Every fact, or those of the entities with these ids, in a stable order."""
        self.refresh()
        conditions = [] if ids is None else [of_subjects(self._store, ids)]
        return read_answers(self._store, *Selection(**options).sql(*conditions))

    def sql(self, statement: str, parameters: Any = None) -> list[dict[str, Any]]:
        """The rows of an SQL statement, by column name."""
        return list(self.stream(statement, parameters))

    def stream(self, statement: str, parameters: Any = None) -> Iterator[dict[str, Any]]:
        """As `sql`, for results that do not fit in memory."""
        self.refresh()
        return self._store.records(statement, parameters)

    def export(
        self, path: AnyPath | None = None, format: str | None = None, **options: Any
    ) -> None:
        """Write the facts to `path` or to standard output, by default in the format of its suffix.

        The formats are jsonl, csv, parquet, turtle, graphml, neo4j (a folder) and coldstart.
        """
        self.refresh()
        if path and self._store.path and Path(path).resolve() == self._store.path.resolve():
            raise TriplesError(f"{path} is the knowledge base itself: choose another output")
        export(self._store, Selection(**options), Path(path) if path else None, format)

    def score(
        self,
        queries: Iterable[Query | Mapping[str, Any]],
        *,
        nlp: Language | None = None,
        **options: Any,
    ) -> dict[str, Any]:
        """Slot-filling scores against known answers. A planned fact is no response."""
        parsed = [q if isinstance(q, Query) else Query.from_dict(q) for q in queries]
        asked = sorted({(name, query.slots) for query in parsed for name in query.entry_points})
        answers = dict(zip(asked, self._ask(asked, Selection(sentences=3, **options), nlp)))
        return score_slots(parsed, lambda name, slots: _fillers(answers[name, tuple(slots)] or ()))

    # Correcting

    def merge(self, name: str, into: str) -> Entity:
        """Make the entity `name` a part of the entity `into`, now and in later builds.

        An id that ends in "@", such as "per:madonna@", stands for that bare name in any document.
        """
        target = self.entity(into)
        is_bare = name.endswith("@") and self.sql("FROM entity WHERE id ^@ ? LIMIT 1", [name])
        id_ = name if is_bare else self.entity(name).id
        if id_ == target.id:
            raise TriplesError(f"{name!r} and {into!r} are one entity already")
        self.add_edits([Edit("merge", id_, target.id)])
        return self.entity(target.id)

    def split(
        self,
        name: str,
        new_name: str,
        *,
        documents: Sequence[str] = (),
        spellings: Sequence[str] = (),
    ) -> Entity:
        """Make a new entity of the mentions in `documents`, and of those with these `spellings`."""
        entity = self.entity(name)
        documents, spellings = (
            [x] if isinstance(x, str) else list(x) for x in (documents, spellings)
        )
        self._check_documents(documents)
        sql = (
            "SELECT count(*) FROM linked_mention m JOIN document d USING (doc) WHERE m.id = ? AND "
            "(list_contains(?::VARCHAR[], d.id) OR list_contains(?::VARCHAR[], text))"
        )
        if not self._store.value(sql, [entity.id, documents, spellings]):
            raise TriplesError(f"No mention of {entity.id} is in those documents or so spelt")
        target = f"{entity.id}~{'_'.join(new_name.lower().split())}"
        edit = Edit("split", entity.id, target, None, new_name, tuple(documents), tuple(spellings))
        self.add_edits([edit])
        return self.entity(target)

    def reject(self, subject: str, relation: str, object: str) -> Answer:
        """Rule out a fact, its inverse and what was inferred from it, now and in later builds."""
        ids = {entity.id for entity in self.find(object)}
        facts = (
            fact
            for entity in self.find(subject) or [self.entity(subject)]
            for fact in self.query(entity.id, relation, losers=True)
        )
        found = [fact for fact in facts if fact.object.id in ids or object in fact.object_texts]
        if len(found) != 1:
            listed = "; ".join(f"{f.subject.id} {f.relation} {f.object.id}" for f in found)
            problem = f"fits several facts: {listed}" if found else "is not a fact of this base"
            raise TriplesError(f"({subject}, {relation}, {object}) {problem}")
        fact = found[0]
        self.add_edits([Edit("reject", fact.subject.id, fact.object.id, fact.relation)])
        return replace(fact, verdict="rejected")

    def edits(self) -> list[dict[str, Any]]:
        """The corrections in order, as the JSON data that `add_edits` reads."""
        rows = self._store.records("FROM edit ORDER BY edit")
        return [{key: value for key, value in row.items() if value} for row in rows]

    def add_edits(self, edits: Iterable[Edit | Mapping[str, Any]]) -> None:
        """Make many corrections for the price of one refresh, or bring them from another base."""
        parsed = [Edit.from_dict(asdict(e) if isinstance(e, Edit) else e) for e in edits]
        add_edits(self._store, parsed)
        self.refresh()

    def undo(self, edit: int) -> None:
        """Withdraw the correction with this number."""
        with self._store.transaction():
            if not self._store.value("DELETE FROM edit WHERE edit = ?", [edit]):
                raise TriplesError(f"There is no edit number {edit}")
            self._store.mark_stale()
        self.refresh()


def _fillers(answers: Iterable[Answer]) -> list[Filler]:
    return [
        Filler((answer.object.name, *answer.object_texts), tuple(_fillers(answer.answers)))
        for answer in answers
        if answer.status != "planned"
    ]
