"""Words as an encoder sees them: word pieces, their fixed vectors, and their letter case."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]

# The most pieces that an encoder is given. Longer input is read in windows.
MAX_PIECES = 128
_MAX_WORD_PIECES = 8
_CASES = (str.islower, str.istitle, str.isupper, str.isdigit, str.isalnum, bool)
# Shape 0 marks the ends of a sentence. Each case has a shape for first pieces and one for the rest.
N_SHAPES = 1 + 2 * len(_CASES)
# Typographic marks are rare in training data, and mean the same as the plain ones.
_PLAIN = str.maketrans("’‘“”–—", "''\"\"--")

Word = tuple[int, ...]  # for each piece, id * N_SHAPES + shape


class Pieces(NamedTuple):
    ids: Array  # (pieces,)
    shapes: Array  # (pieces,)
    firsts: Array  # (words,): where each word starts


def quantise(matrix: Array, limit: int = 127) -> tuple[Array, Array]:
    """The matrix in int8, and the scale of each row."""
    scales = numpy.maximum(abs(matrix).max(1), 1e-8).astype("float32") / limit
    return (matrix / scales[:, None]).round().astype("int8"), scales


class PieceTable:
    """A word-piece vocabulary with an int8 vector a piece. Training leaves it alone."""

    def __init__(self, tokenizer: str, vectors: Array, scales: Array) -> None:
        self.tokenizer, self._vectors, self._scales = tokenizer, vectors, scales

    def __reduce__(self) -> tuple[Any, ...]:
        return PieceTable, tuple(self.to_dict().values())

    def to_dict(self) -> dict[str, Any]:
        return {"tokenizer": self.tokenizer, "vectors": self._vectors, "scales": self._scales}

    @cached_property
    def _splitter(self) -> Any:
        from tokenizers import Tokenizer

        splitter = Tokenizer.from_str(self.tokenizer)
        splitter.no_padding()
        splitter.no_truncation()
        return splitter

    @cached_property
    def _marks(self) -> list[int]:
        return [self._splitter.token_to_id(mark) for mark in ("[CLS]", "[SEP]", "[UNK]")]

    @cached_property
    def split(self) -> Any:
        """The pieces of one word, of which there is always at least one."""
        return lru_cache(20_000)(self._split)

    def _split(self, word: str) -> Word:
        word = normalize("NFC", word[:200])
        plain = word.translate(_PLAIN).encode(errors="replace").decode()
        ids = self._splitter.encode(plain, add_special_tokens=False).ids or self._marks[2:]
        if len(ids) > _MAX_WORD_PIECES:
            ids = ids[: _MAX_WORD_PIECES - 2] + ids[-2:]
        shape = 1 + 2 * next((i for i, has_case in enumerate(_CASES) if has_case(word)), 0)
        return tuple(id_ * N_SHAPES + shape + (i > 0) for i, id_ in enumerate(ids))

    def join(self, words: Sequence[Word]) -> Pieces:
        """One sentence, between its opening and closing marks."""
        opening, closing, _ = self._marks
        codes = numpy.array([opening * N_SHAPES, *chain.from_iterable(words), closing * N_SHAPES])
        ids, shapes = numpy.divmod(codes, N_SHAPES)
        return Pieces(ids, shapes, (shapes & 1).nonzero()[0])

    def encode(self, words: Sequence[str]) -> Pieces:
        return self.join([self.split(word) for word in words])

    def mask(self, pieces: Pieces, share: float) -> Pieces:
        """With some pieces hidden at random, so that a model learns from their context."""
        hidden = (numpy.random.random(len(pieces.ids)) < share) & (pieces.shapes > 0)
        mark = self._splitter.token_to_id("[MASK]") or self._marks[2]
        return pieces._replace(ids=numpy.where(hidden, mark, pieces.ids))

    def vectors(self, ids: Array) -> Array:
        """Float vectors, with one more axis than `ids`."""
        return self._vectors[ids] * self._scales[ids][..., None]


def end_to_end(sentences: Sequence[Pieces]) -> Pieces:
    """Several sentences as one sequence."""
    ids = numpy.concatenate([sentence.ids for sentence in sentences])
    shapes = numpy.concatenate([sentence.shapes for sentence in sentences])
    return Pieces(ids, shapes, (shapes & 1).nonzero()[0])
