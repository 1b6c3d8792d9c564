"""The trainable network, its batches and its loss."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ..bert import Bert, BertSize
from ..pairs import PairHead
from .labels import IGNORED, Labels, Targets
from .pieces import N_SHAPES, Array, Pieces, PieceTable


class Batch(NamedTuple):
    vectors: Tensor  # (sentences, pieces, width)
    shapes: Tensor  # (sentences, pieces)
    mask: Tensor  # (sentences, pieces): false for padding
    firsts: Tensor  # (sentences, words): 0 for padding, since no word starts there


def pad(arrays: Sequence[Array], value: int = 0) -> Tensor:
    return pad_sequence([torch.tensor(array) for array in arrays], True, value)


def make_batch(table: PieceTable, sentences: Sequence[Pieces], device: torch.device) -> Batch:
    ids, shapes, firsts = zip(*sentences)
    padded = pad(ids, -1)
    vectors = torch.from_numpy(table.vectors(padded.numpy()))
    return Batch(*(part.to(device) for part in (vectors, pad(shapes), padded >= 0, pad(firsts))))


def _stack(targets: Sequence[Targets]) -> list[Tensor]:
    """The fields of a batch's targets, with mentions and pairs as `PairHead` takes them."""
    tags, joins, mentions, pairs, truths, weights = zip(*targets)
    offsets = numpy.cumsum([0, *map(len, mentions)])
    rows = [numpy.insert(array, 0, row, axis=1) for row, array in enumerate(mentions)]
    shifted = [array + offset for array, offset in zip(pairs, offsets)]
    flat = (torch.from_numpy(numpy.vstack(part)) for part in (rows, shifted, truths, weights))
    return [pad(tags, IGNORED), pad(joins, IGNORED), *flat]


def at_words(states: Tensor, firsts: Tensor) -> Tensor:
    """The state of each word's first piece: (sentences, words, width)."""
    return states.gather(1, firsts[..., None].expand(-1, -1, states.shape[2]))


def tag_scores(logits: Tensor) -> Tensor:
    """A tagger's output as the probabilities that `decode_mentions` takes."""
    return torch.cat([logits[..., :-1].softmax(-1), logits[..., -1:].sigmoid()], -1)


def _float32() -> torch.autocast:
    """For the heads: their shapes change with each batch, which makes bfloat16 slower on a CPU."""
    return torch.autocast("cpu", enabled=False)


class JointNetwork(nn.Module):
    def __init__(self, size: BertSize, labels: Labels) -> None:
        super().__init__()
        n_types, n_relations = len(labels.types), len(labels.relations)
        # Small encoders are uncased, and case is the best clue to a name.
        self.shapes = nn.Embedding(N_SHAPES, size.width)
        nn.init.zeros_(self.shapes.weight)
        self.bert = Bert(size)
        self.tagger = nn.Linear(size.width, n_types + 2)
        self.pairs = PairHead(size.width, n_types + 1, n_relations)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The state and the tag logits of each word."""
        states = self.bert(batch.vectors + self.shapes(batch.shapes), batch.mask)
        words = at_words(states, batch.firsts)
        with _float32():
            return words, self.tagger(words)

    def loss(self, batch: Batch, targets: Sequence[Targets]) -> Tensor:
        """The loss of the tagger and the pair head, summed over the batch."""
        words, logits = self(batch)
        gold = (part.to(words.device) for part in _stack(targets))
        tags, joins, mentions, pairs, truths, weights = gold
        tagging = cross_entropy(
            logits[..., :-1].flatten(0, 1), tags.flatten(), reduction="sum"
        ) + binary_cross_entropy_with_logits(
            logits[..., -1], (joins == 1).float(), (joins != IGNORED).float(), reduction="sum"
        )
        with _float32():
            scored = self.pairs(words, batch.firsts > 0, mentions, pairs)
        relating = binary_cross_entropy_with_logits(scored, truths, weights, reduction="sum")
        return 0.5 * tagging + relating

    def parameter_groups(self) -> list[dict[str, list[nn.Parameter]]]:
        """The pretrained parameters, and the new ones, which need a higher learning rate."""
        new = [*self.shapes.parameters(), *self.tagger.parameters(), *self.pairs.parameters()]
        return [{"params": list(self.bert.parameters())}, {"params": new}]
