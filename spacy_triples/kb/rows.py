"""Annotated Docs as rows of the document, sentence, mention and triple tables."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from datetime import date as Date
from itertools import pairwise
from typing import Any, NamedTuple

from spacy.strings import hash_string
from spacy.tokens import Doc, Span

from ..formats.dates import document_date
from ..formats.texts import Text
from ..mention import get_mentions
from ..sentences import sentence_bounds
from ..triple import get_triples
from .identity import Identifier, Identity, as_filler, unconfirmed

NESTED_SCORE = 0.9


class Job(NamedTuple):
    doc: int
    source: Text
    pipeline: str
    digest: int


class Shard(NamedTuple):
    """The ids of some documents, their rows as a Parquet file a table, and what failed."""

    ids: list[str]
    tables: dict[str, bytes]
    errors: list[str]


class Rows:
    def __init__(self) -> None:
        self.tables: dict[str, list[tuple[Any, ...]]] = {
            name: [] for name in ("document", "sentence", "mention", "triple")
        }
        self.errors: list[str] = []

    def extend(self, other: "Rows") -> None:
        for name, rows in other.tables.items():
            self.tables[name] += rows
        self.errors += other.errors

    def add(self, job: Job, pieces: Iterable[tuple[int, Doc]]) -> None:
        """Add a document, given as Docs with their offsets into its text."""
        id_, text, fields = job.source
        document, date = _Document(text), document_date(fields)
        for offset, doc in pieces:
            document.read(doc, offset)
        day = Date.fromisoformat(date) if date else None
        meta = json.dumps(fields, ensure_ascii=False, default=str).encode(errors="replace")
        content = hash_string("".join(text.split()))
        row = job.doc, id_, job.pipeline, day, meta.decode(), job.digest, content
        self.tables["document"].append(row)
        for name, rows in document.tables.items():
            self.tables[name] += ((job.doc, i, *row) for i, row in enumerate(rows))

    def to_shard(self) -> Shard:
        import pyarrow
        import pyarrow.parquet

        files = {}
        for name, columns in _arrow_columns(pyarrow).items():
            values = list(zip(*self.tables[name])) or [()] * len(columns)
            arrays = [pyarrow.array(*pair) for pair in zip(values, columns.values())]
            sink = pyarrow.BufferOutputStream()
            pyarrow.parquet.write_table(pyarrow.table(arrays, names=list(columns)), sink)
            files[name] = sink.getvalue().to_pybytes()
        return Shard([row[1] for row in self.tables["document"]], files, self.errors)


def _arrow_columns(pyarrow: Any) -> dict[str, dict[str, Any]]:
    def columns(kind: Any, names: str) -> dict[str, Any]:
        return dict.fromkeys(names.split(), kind)

    integer, text, real = pyarrow.int32(), pyarrow.string(), pyarrow.float64()
    return {
        "document": columns(integer, "doc")
        | columns(text, "id pipeline")
        | {"date": pyarrow.date32(), "metadata": text}
        | columns(pyarrow.uint64(), "digest content"),
        "sentence": columns(integer, "doc sentence start_char end_char") | {"text": text},
        "mention": columns(integer, "doc mention sentence start_char end_char")
        | columns(text, "text label form id name key place"),
        "triple": columns(integer, "doc triple subject")
        | {"relation": text, "object": integer, "score": real}
        | {"sources": pyarrow.map_(text, real), "qualifiers": pyarrow.map_(text, text)}
        | columns(integer, "subject_sentence subject_start subject_end")
        | columns(integer, "object_sentence object_start object_end"),
    }


class _Document:
    """One document's rows, without their leading numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tables: dict[str, list[tuple[Any, ...]]] = {
            name: [] for name in ("sentence", "mention", "triple")
        }
        self.starts: list[int] = []
        self.end = 0
        self.numbers: dict[tuple[int, int, str], int] = {}

    def read(self, doc: Doc, offset: int) -> None:
        if not len(doc):
            return
        triples = get_triples(doc)
        arguments = [span for t in triples for span in (t.subject, t.object)]
        self._read_sentences(doc, offset, arguments)
        known = self._read_mentions(doc, offset, arguments)
        for t in triples:
            s, o = ((offset + a.start_char, offset + a.end_char) for a in (t.subject, t.object))
            filler = as_filler(
                t.relation, self.text[slice(*o)], known[o, t.object.label], doc.lang_
            )
            pair = self._number(*s, known[s, t.subject.label]), self._number(*o, filler)
            qualifiers = {key: str(value) for key, value in t.qualifiers.items() if value}
            self._add_triple(*pair, t.relation, t.score, dict(t.sources), qualifiers)
        self._read_nested(doc, offset)

    def _add_triple(self, subject: int, object_: int, relation: str, *details: Any) -> None:
        places = (*self.tables["mention"][subject][:3], *self.tables["mention"][object_][:3])
        self.tables["triple"].append((subject, relation, object_, *details, *places))

    def _read_sentences(self, doc: Doc, offset: int, arguments: list[Span]) -> None:
        """Sentences that add up to the text. None ends inside an argument."""
        inside = {i for span in arguments for i in range(span.start + 1, span.end)}
        starts = [offset + doc[i].idx for i, _ in sentence_bounds(doc) if i not in inside]
        self.starts += starts
        self.end = offset + doc[-1].idx + len(doc[-1].text_with_ws)
        self.tables["sentence"] += (
            (a, b, self.text[a:b]) for a, b in pairwise([*starts, self.end])
        )

    def _read_mentions(
        self, doc: Doc, offset: int, arguments: list[Span]
    ) -> dict[tuple[tuple[int, int], int], Identity]:
        """What each mention and argument stands for, by its offsets and label."""
        known: dict[tuple[tuple[int, int], int], Identity] = {}
        at: dict[tuple[int, int], Identity] = {}
        linked = [span for span in arguments if span.kb_id]
        spans = [*linked, *(get_mentions(doc) or doc.ents), *arguments]
        identify = Identifier(doc, self.text[offset : self.end], spans)
        for span in spans:
            place = offset + span.start_char, offset + span.end_char
            if (place, span.label) not in known:
                # An argument without a type is whatever mention lies there.
                identity = None if span.label else at.get(place)
                identity = identity or identify(span)
                known[place, span.label] = identity
                at.setdefault(place, identity)
        for (place, _), identity in sorted(known.items(), key=lambda item: item[0][0]):
            self._number(*place, identity)
        return known

    def _read_nested(self, doc: Doc, offset: int) -> None:
        """Parents that `org-subsidiaries` proposes, for the whole corpus to confirm."""
        for edges in doc.user_data.get("nested_organizations", ()):
            start, end, *whole = (offset + edge for edge in edges)
            child = self.numbers.get((whole[0], whole[1], "ORGANIZATION"))
            if child is not None:
                parent = self._number(start, end, unconfirmed(self.text[start:end], doc.lang_))
                sources = {"org-subsidiaries": NESTED_SCORE}
                self._add_triple(parent, child, "org:subsidiaries", NESTED_SCORE, sources, {})

    def _number(self, start: int, end: int, identity: Identity) -> int:
        rows = self.tables["mention"]
        number = self.numbers.setdefault((start, end, identity.label), len(rows))
        if number == len(rows):
            sentence = bisect_right(self.starts, start) - 1
            rows.append((sentence, start, end, self.text[start:end], *identity))
        return number
