"""A compact BERT encoder, which reads Hugging Face weights without importing transformers."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad, scaled_dot_product_attention

EPSILON = 1e-12
_ROUND_ROWS = 32


@dataclass(frozen=True)
class BertSize:
    width: int
    depth: int
    heads: int
    inner: int
    positions: int


class Packing:
    """A batch's pieces as rows without the padding, and a few spare rows to make a round number.

    A CPU compiles and keeps a bfloat16 kernel for each shape of matrix, so shapes must be few.
    """

    def __init__(self, mask: Tensor) -> None:
        self.mask = mask
        places = mask.flatten().nonzero()[:, 0]
        self._places = pad(places, (0, -len(places) % _ROUND_ROWS))
        self._rows = mask.flatten().cumsum(0) - 1

    def pack(self, padded: Tensor) -> Tensor:
        """(sentences, pieces, width) to (rows, width)."""
        return padded.flatten(0, 1).index_select(0, self._places)

    def unpack(self, rows: Tensor) -> Tensor:
        """(rows, width) to (sentences, pieces, width). Padding repeats the last piece."""
        return rows.index_select(0, self._rows).unflatten(0, self.mask.shape)


class BertLayer(nn.Module):
    def __init__(self, size: BertSize) -> None:
        super().__init__()
        self.heads = size.heads
        self.attention = nn.Linear(size.width, 3 * size.width)  # queries, keys and values
        self.merge = nn.Linear(size.width, size.width)
        self.merge_norm = nn.LayerNorm(size.width, EPSILON)
        self.expand = nn.Linear(size.width, size.inner)
        self.contract = nn.Linear(size.inner, size.width)
        self.contract_norm = nn.LayerNorm(size.width, EPSILON)
        self.dropout = nn.Dropout(0.1)

    def forward(self, states: Tensor, packing: Packing) -> Tensor:
        """states: (rows, width)."""
        projected = packing.unpack(self.attention(states)).unflatten(2, (3, self.heads, -1))
        # On a CPU, the backward pass of attention is four times slower in bfloat16.
        with torch.autocast("cpu", enabled=False):
            queries, keys, values = projected.float().permute(2, 0, 3, 1, 4)
            mask = packing.mask[:, None, None]
            attended = scaled_dot_product_attention(queries, keys, values, mask)
        merged = self.merge(packing.pack(attended.transpose(1, 2).flatten(2)))
        states = self.merge_norm(states + self.dropout(merged))
        return self.contract_norm(states + self.dropout(self.contract(gelu(self.expand(states)))))


class Bert(nn.Module):
    """BERT above its table of word pieces. Attention has no dropout: on a CPU that is slow."""

    def __init__(self, size: BertSize) -> None:
        super().__init__()
        self.size = size
        self.positions = nn.Embedding(size.positions, size.width)
        self.norm = nn.LayerNorm(size.width, EPSILON)
        self.dropout = nn.Dropout(0.1)
        self.layers = nn.ModuleList(BertLayer(size) for _ in range(size.depth))

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """vectors: (sentences, pieces, width). mask: (sentences, pieces), false for padding."""
        packing = Packing(mask)
        states = packing.pack(vectors + self.positions.weight[: vectors.shape[1]])
        states = self.dropout(self.norm(states))
        for layer in self.layers:
            states = layer(states, packing)
        return packing.unpack(states)

    def load_pretrained(self, weights: Mapping[str, Tensor]) -> None:
        """Take the weights of a Hugging Face `BertModel`, or of its first layers."""
        sources = {"norm": ["embeddings.LayerNorm"]}
        for i in range(self.size.depth):
            for ours, theirs in _LAYER_PARTS.items():
                sources[f"layers.{i}.{ours}"] = [f"encoder.layer.{i}.{name}" for name in theirs]
        state = {
            f"{ours}.{kind}": torch.cat([weights[f"{name}.{kind}"] for name in theirs])
            for ours, theirs in sources.items()
            for kind in ("weight", "bias")
        }
        # There is only ever one segment, so its embedding joins those of the positions.
        state["positions.weight"] = (
            weights["embeddings.position_embeddings.weight"][: self.size.positions]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.load_state_dict(state)


_LAYER_PARTS = {
    "attention": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "merge": ["attention.output.dense"],
    "merge_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "contract_norm": ["output.LayerNorm"],
}
