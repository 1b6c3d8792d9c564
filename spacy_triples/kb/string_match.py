"""StringMatch: read again the documents that spell a query's name, with that name as a mention."""

import json
import logging
import re
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from ..characters import reads_characters
from ..formats.texts import Text
from ..mention import add_mentions
from .annotate import Annotator, run_here
from .answers import Answer, Selection
from .build import Build
from .edits import add_edits, read_edits
from .query import Relations, find_entities, first_hops
from .refresh import refresh
from .report import Report
from .store import Store

MAX_DOCUMENTS = 500

_SPELLING = "SELECT doc FROM sentence WHERE regexp_matches(text, $pattern)"
_TEXTS = f"""
WITH chosen AS (
    SELECT doc, id, metadata FROM document JOIN pipeline USING (pipeline)
    WHERE lang = $lang AND doc IN ({_SPELLING} UNION
        SELECT doc FROM linked_mention WHERE id IN (SELECT unnest($ids::VARCHAR[])))
    ORDER BY id LIMIT $limit
)
SELECT id, string_agg(text, '' ORDER BY sentence), any_value(metadata)
FROM chosen JOIN sentence USING (doc) GROUP BY id ORDER BY id"""


def name_pattern(name: str) -> str:
    """A regular expression, for Python and DuckDB, that ignores case and line breaks."""
    return "(?i)" + r"\s+".join(map(re.escape, name.split()))


def pipeline_spelling(store: Store, name: str) -> tuple[str | None, str] | None:
    """The model and language of the pipeline that read the most documents with `name` in them."""
    rows = store.rows(
        "SELECT model, lang FROM document JOIN pipeline USING (pipeline) "
        f"WHERE doc IN ({_SPELLING}) GROUP BY ALL ORDER BY count(*) DESC, model, lang LIMIT 1",
        {"pattern": name_pattern(name)},
    )
    return rows[0] if rows and name.strip() else None


def _texts_naming(store: Store, name: str, lang: str) -> list[Text]:
    """The documents that spell `name` or mention an entity of that name."""
    ids = [entity.id for entity in find_entities(store, name)]
    parameters = {"pattern": name_pattern(name), "ids": ids, "lang": lang, "limit": MAX_DOCUMENTS}
    rows = store.rows(_TEXTS, parameters) if name.strip() else []
    if len(rows) == MAX_DOCUMENTS:
        logging.getLogger("spacy_triples").warning(
            "StringMatch reads only the first %d documents with %r", MAX_DOCUMENTS, name
        )
    return [Text(id_, text, json.loads(meta)) for id_, text, meta in rows]


@dataclass(frozen=True)
class MarkName:
    """Makes each occurrence of a name an entity, which the pipeline's own recogniser respects."""

    name: str
    label: str

    def __call__(self, doc: Doc) -> None:
        mode = "expand" if reads_characters(doc.lang_) else "strict"
        found = (
            doc.char_span(*match.span(), self.label, alignment_mode=mode)
            for match in re.finditer(name_pattern(self.name), doc.text)
        )
        if spans := filter_spans(filter(None, found)):
            doc.set_ents(spans, default="missing")
            add_mentions(doc, spans)


class StringMatch:
    """Answers from a scratch base of the documents that spell a name."""

    def __init__(self, store: Store, nlp: Language, selection: Selection) -> None:
        self.store, self.nlp, self.selection = store, nlp, selection
        self._profile = cache(self._profile)  # type: ignore[method-assign]

    def __call__(self, name: str, label: str | None, relations: Relations) -> list[Answer] | None:
        """The answers for whichever type gives the most, or None if no document has the name."""
        schema = self.store.schema
        subjects = {s for r in relations or () if r in schema for s in schema[r].subjects[:1]}
        guesses = [label] if label else sorted(subjects) or ["PERSON", "ORGANIZATION"]
        attempts = [
            [answer for answer in profile if relations is None or answer.relation in relations]
            for guess in guesses
            if (profile := self._profile(name, guess)) is not None
        ]
        return max(attempts, key=len, default=None)

    def _profile(self, name: str, label: str) -> list[Answer] | None:
        if not (texts := _texts_naming(self.store, name, self.nlp.lang or "")):
            return None
        with closing(Store(None)) as scratch:
            scratch.add_relations(self.store.own_relations)
            add_edits(scratch, read_edits(self.store))
            build = Build(scratch, self.nlp, Report())
            build.load(run_here(Annotator(self.nlp, MarkName(name, label)), build.batches(texts)))
            refresh(scratch)
            found = sorted(find_entities(scratch, name), key=lambda entity: entity.label != label)
            return first_hops(scratch, [(found, None)], self.selection)[0] if found else None
