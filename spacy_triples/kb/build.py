"""Adding, replacing and removing documents, in transactions that each hold whole documents."""

import json
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from preshed.maps import PreshMap
from spacy.language import Language
from spacy.strings import hash_string
from spacy.util import get_package_version

from ..errors import TriplesError
from ..formats.texts import Text
from ..pipeline.streaming import in_batches
from ..schema import KBP, Schema
from .report import Report
from .rows import Job, Shard
from .store import DOCUMENT_TABLES, Store

# A crash costs no more work than this.
COMMIT_SECONDS = 5.0
COMMIT_BYTES = 4_000_000
# So many failures before any success are the fault of the pipeline.
MAX_FIRST_FAILURES = 100

logger = logging.getLogger("spacy_triples")


def fingerprint(nlp: Language) -> str:
    """Changes with the pipeline's settings, rules and weights, and with our release."""
    state = nlp.to_bytes(exclude=["vocab", "tokenizer"])
    release = str(get_package_version("spacy_triples")).encode()
    return blake2b(release + state, digest_size=8).hexdigest()


def pipeline_relations(nlp: Language) -> dict[str, Any]:
    """The relations that the pipeline's components add to the KBP slots, or change."""
    relations = {}
    for name, component in nlp.pipeline:
        schema = getattr(component, "schema", None)
        if not isinstance(schema, Schema):
            option = nlp.get_pipe_config(name).get("schema")
            ours = nlp.get_pipe_meta(name).factory.startswith("triples")
            schema = KBP.extended(option if ours else None)
        relations.update({n: e for n, e in schema.to_dict().items() if schema[n] != KBP.get(n)})
    return relations


def as_text(item: Any) -> Text:
    """A document given as a string, a pair of id and text, a record or a `Text`."""
    if isinstance(item, str):
        item = (f"{hash_string(item.encode(errors='replace').decode()):016x}", item)
    elif isinstance(item, Mapping) and "text" in item:
        meta = {key: value for key, value in item.items() if key not in ("id", "text")}
        id_ = item["id"] if item.get("id") is not None else as_text(item["text"]).id
        item = (id_, item["text"], meta)
    if not (isinstance(item, tuple) and len(item) in (2, 3) and isinstance(item[1], str)):
        raise TriplesError(
            "A document is a string, a pair of id and text, or a dict with the key 'text'; "
            f"got {item!r:.80}"
        )
    return Text(str(item[0]), item[1], item[2] if len(item) == 3 else {})


class Build:
    """One pass of a pipeline over some texts."""

    def __init__(
        self,
        store: Store,
        nlp: Language,
        report: Report,
        model: str | None = None,
        progress: Callable[[Report], None] | None = None,
    ) -> None:
        self.store, self.nlp, self.report, self.model = store, nlp, report, model
        self.progress = progress or (lambda _: None)
        self.pipeline = fingerprint(nlp)
        store.add_relations(pipeline_relations(nlp))
        self.next_doc = store.value("SELECT next_doc FROM meta")
        # Digests by the hash of the id: a few bytes a document, however large the corpus.
        self.stored, self.seen = PreshMap(), PreshMap()
        for row in store.records("SELECT id, digest FROM document"):
            self.stored[hash_string(row["id"])] = row["digest"]

    def batches(self, texts: Iterable[Any]) -> Iterator[list[Job]]:
        """The texts that the base lacks, or holds in another version."""
        jobs = filter(None, map(self.job_for, map(as_text, texts)))
        return in_batches(jobs, lambda job: job.source.text)

    def job_for(self, text: Text, salt: str = "") -> Job | None:
        state = json.dumps([self.pipeline, salt, *text], default=str)
        key, digest = hash_string(text.id), hash_string(state)
        if earlier := self.seen[key]:
            if earlier != digest:
                self.report.fail(
                    f"{text.id}: another document has this id, so this one is left out"
                )
            return None
        self.seen[key] = digest
        if self.stored[key] == digest:
            self.report.unchanged += 1
            return None
        self.next_doc += 1
        return Job(self.next_doc - 1, text, self.pipeline, digest)

    def load(self, shards: Iterable[Shard]) -> None:
        waiting: list[Shard] = []
        deadline, failed, has_worked = time.monotonic() + COMMIT_SECONDS, 0, False
        for shard in shards:
            for error in shard.errors:
                self.report.fail(error)
            failed += len(shard.errors)
            has_worked = has_worked or bool(shard.ids or self.report.unchanged)
            if failed >= MAX_FIRST_FAILURES and not has_worked:
                raise TriplesError(f"The pipeline failed on all of the first {failed} documents")
            waiting.append(shard)
            size = sum(len(table) for shard in waiting for table in shard.tables.values())
            if size >= COMMIT_BYTES or time.monotonic() >= deadline:
                self._commit(waiting)
                waiting, deadline = [], time.monotonic() + COMMIT_SECONDS
        self._commit(waiting)

    def _commit(self, shards: list[Shard]) -> None:
        ids = [id_ for shard in shards for id_ in shard.ids]
        if not ids:
            return
        replaced = [id_ for id_ in ids if self.stored[hash_string(id_)]]
        with TemporaryDirectory() as folder, self.store.transaction():
            self._record_pipeline()
            self.store.delete_documents(replaced)
            for table in DOCUMENT_TABLES:
                files = [Path(folder, f"{table}-{i}.parquet") for i in range(len(shards))]
                for file, shard in zip(files, shards):
                    file.write_bytes(shard.tables[table])
                insert = f"INSERT INTO {table} BY NAME FROM read_parquet(?)"
                self.store.execute(insert, [list(map(str, files))])
            self.store.execute("UPDATE meta SET next_doc = ?, stale = true", [self.next_doc])
        self.report.added += len(ids) - len(replaced)
        self.report.replaced += len(replaced)
        self.progress(self.report)

    def _record_pipeline(self) -> None:
        if not self.store.rows("FROM pipeline WHERE pipeline = ?", [self.pipeline]):
            meta = {**self.nlp.meta, "spacy_triples": get_package_version("spacy_triples")}
            row = [self.nlp.lang, self.model, json.dumps(meta, default=str)]
            self.store.execute(
                "INSERT INTO pipeline VALUES (?, ?, ?, ?, ?)",
                [self.pipeline, *row, self.nlp.config.to_str()],
            )

    def prune(self) -> None:
        """Remove the documents in the pipeline's language that were not among the texts."""
        if self.report.errors or not len(self.seen):
            logger.warning("Nothing was removed, because the input was empty or partly unreadable")
            return
        sql = "SELECT id FROM document JOIN pipeline USING (pipeline) WHERE lang = ?"
        ids = (row["id"] for row in self.store.records(sql, [self.nlp.lang]))
        gone = [id_ for id_ in ids if not self.seen[hash_string(id_)]]
        with self.store.transaction():
            self.store.delete_documents(gone)
        self.report.removed += len(gone)
