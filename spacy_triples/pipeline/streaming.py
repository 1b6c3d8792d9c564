"""Texts of any number and length through a pipeline, in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext
from typing import TypeVar
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.dates import document_date
from ..formats.output import Piece
from ..formats.texts import PIECE_SIZE, Text, split_text
from ..triple import get_triples, replace_predicted

T = TypeVar("T")
_Part = tuple[Text, int, str]

_BATCH_TEXTS = 256
_WORKER_BATCH_TEXTS = 32
# The tokenizer caches nothing inside a memory zone, so it first learns the common words outside.
_WARM_UP_CHARACTERS = 2_000_000
_characters_read: WeakKeyDictionary[Language, int] = WeakKeyDictionary()


def process_texts(
    nlp: Language,
    texts: Iterable[Text],
    *,
    n_process: int = 1,
    prepare: Callable[[Doc], None] | None = None,
) -> Generator[Piece, None, None]:
    """Each text's Doc, or several for a long text.

    Memory stays flat in one process, at the price that a Doc must be used before the next is
    asked for. `prepare` may change each Doc before the pipeline runs.
    """
    size = min(PIECE_SIZE, nlp.max_length)
    parts = ((text, *part) for text in texts for part in split_text(text.text, size))
    if n_process > 1:
        yield from _pipe(nlp, parts, n_process, _WORKER_BATCH_TEXTS, prepare)
        return
    for batch in in_batches(parts, lambda part: part[2]):
        seen = _characters_read.get(nlp, 0)
        with nlp.memory_zone() if seen > _WARM_UP_CHARACTERS else nullcontext():
            yield from _pipe(nlp, batch, 1, len(batch), prepare)
        _characters_read[nlp] = seen + sum(len(part) for _, _, part in batch)


def in_batches(items: Iterable[T], text_of: Callable[[T], str]) -> Iterator[list[T]]:
    """Batches that are large enough to be quick, and small enough to keep memory flat."""
    batch, characters = [], 0
    for item in items:
        batch.append(item)
        characters += len(text_of(item))
        if characters >= PIECE_SIZE or len(batch) >= _BATCH_TEXTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def drop_below(doc: Doc, min_score: float | None) -> Doc:
    if min_score:
        kept = [triple for triple in get_triples(doc) if triple.score >= min_score]
        replace_predicted(doc, kept, owner="min_score")
    return doc


def _pipe(
    nlp: Language,
    parts: Iterable[_Part],
    n_process: int,
    size: int,
    prepare: Callable[[Doc], None] | None,
) -> Iterator[Piece]:
    # `as_tuples` would send each whole text and its other fields to the workers and back.
    waiting: deque[tuple[Text, int]] = deque()

    def inputs() -> Iterator[str | Doc]:
        for text, offset, part in parts:
            waiting.append((text, offset))
            date = document_date(text.meta)
            if date or prepare:
                doc = nlp.make_doc(part)
                doc.user_data.update({"date": date} if date else {})
                if prepare:
                    prepare(doc)
                yield doc
            else:
                yield part

    for doc in nlp.pipe(inputs(), n_process=n_process, batch_size=size):
        yield Piece(*waiting.popleft(), doc)
