"""The joint network inside a thinc model."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import srsly
import torch
from thinc.api import Optimizer
from torch.nn.functional import normalize

from ..errors import TriplesError, check_format
from ..networks.bert import BertSize
from ..networks.joint.labels import Labels, Targets
from ..networks.joint.network import Batch, JointNetwork, make_batch, tag_scores
from ..networks.joint.pieces import Array, Pieces, PieceTable
from ..networks.joint.runtime import Int8Network
from .joint import SHIPPED, load_shipped
from .shim import TorchShim
from .windows import batch_by_length

FORMAT_VERSION = 1
_BATCH_PIECES = 1024


def _worsen(batch: Batch, distance: float) -> Batch:
    """Each sentence's vectors, moved along their gradient: where the loss rises fastest."""
    assert batch.vectors.grad is not None
    direction = normalize(batch.vectors.grad, dim=(1, 2))  # type: ignore[arg-type]
    return batch._replace(vectors=batch.vectors.detach() + distance * direction)


class JointShim(TorchShim):
    """Holds no network until it is initialised or loaded, since the labels decide its shape."""

    table: PieceTable
    labels: Labels

    def __init__(
        self, encoder: str, head_rate_scale: float, *, int8: bool = False, adversarial: float = 0.0
    ) -> None:
        super().__init__(torch.nn.Module())
        self.encoder, self.head_rate_scale, self.int8 = encoder, head_rate_scale, int8
        self.adversarial = adversarial
        self._compiled: Int8Network | None = None

    @property
    def is_ready(self) -> bool:
        return isinstance(self._model, JointNetwork)

    def initialize(self, labels: Labels, lang: str) -> None:
        if self.encoder == SHIPPED:
            from ..networks.joint.export import restore_network

            shipped = load_shipped(lang)
            self._adopt(restore_network(shipped, labels), shipped.table, labels)
            return
        from ..networks.joint.pretrained import load_pretrained

        try:
            table, bert = load_pretrained(self.encoder)
        except (OSError, ValueError) as error:
            raise TriplesError(f"The encoder {self.encoder!r} cannot be loaded: {error}") from None
        network = JointNetwork(bert.size, labels)
        network.bert = bert
        self._adopt(network, table, labels)

    def _adopt(self, network: JointNetwork, table: PieceTable, labels: Labels) -> None:
        self._model, self.table, self.labels = network.to(self.device), table, labels
        self._optimizers, self._compiled = [], None

    @torch.inference_mode()
    def encode(self, sentences: Sequence[Pieces]) -> list[tuple[Array, torch.Tensor]]:
        """The tag scores and word states of each sentence."""
        self._model.eval()
        if self.int8 and self.device.type == "cpu":
            return self._encode_int8(sentences)
        encoded = {}
        for rows in batch_by_length([len(s.ids) for s in sentences], _BATCH_PIECES):
            batch = make_batch(self.table, [sentences[i] for i in rows], self.device)
            states, logits = self._model(batch)
            for i, scores, words in zip(rows, tag_scores(logits).cpu().numpy(), states):
                n_words = len(sentences[i].firsts)
                encoded[i] = scores[:n_words], words[:n_words]
        return [encoded[i] for i in range(len(sentences))]

    def _encode_int8(self, sentences: Sequence[Pieces]) -> list[tuple[Array, torch.Tensor]]:
        from ..networks.joint.export import compile_encoder

        self._compiled = self._compiled or compile_encoder(self._model, self.table, self.labels)
        return [
            (tags, torch.from_numpy(states)) for tags, states in self._compiled.encode(sentences)
        ]

    @torch.inference_mode()
    def relate(self, states: torch.Tensor, mentions: Array, pairs: Array) -> Array:
        indices = (torch.tensor(array, device=self.device) for array in (mentions, pairs))
        return self._model.pairs.relate(states, *indices).cpu().numpy()

    def learn(self, sentences: Sequence[tuple[Pieces, Targets]], dropout: float = 0.1) -> float:
        """Add the gradient of the mean loss of the sentences, and return that loss."""
        for module in self._model.train().modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = dropout
        total = 0.0
        for rows in batch_by_length([len(pieces.ids) for pieces, _ in sentences], _BATCH_PIECES):
            pieces, targets = zip(*(sentences[i] for i in rows))
            masked = [self.table.mask(sentence, dropout) for sentence in pieces]
            batch, weight = make_batch(self.table, masked, self.device), 1 / len(sentences)
            if self.adversarial:
                weight /= 2
                total += self._backward(batch, targets, weight, to_input=True)
                batch = _worsen(batch, self.adversarial)
            total += self._backward(batch, targets, weight)
        return total

    def _backward(
        self, batch: Batch, targets: Sequence[Targets], weight: float, to_input: bool = False
    ) -> float:
        batch.vectors.requires_grad_(to_input)
        with self.mixed_precision():
            loss = self._model.loss(batch, targets) * weight
        loss.backward()
        return loss.item()

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self._compiled = None

    def _create_optimizers(self, like: Optimizer) -> list[torch.optim.Optimizer]:
        settings: dict[str, Any] = {"betas": (like.b1, like.b2), "eps": like.eps, "fused": True}
        adam = torch.optim.AdamW(self._model.parameter_groups(), weight_decay=like.L2, **settings)
        adam.register_step_pre_hook(self._speed_up_heads)
        return [adam]

    def _speed_up_heads(self, adam: torch.optim.Optimizer, *_: Any) -> None:
        encoder, heads = adam.param_groups
        heads["lr"] = encoder["lr"] * self.head_rate_scale

    def to_bytes(self) -> bytes:
        saved: dict[str, Any] = {"version": FORMAT_VERSION}
        if self.is_ready:
            saved |= {
                "size": asdict(self._model.bert.size),
                "table": self.table.to_dict(),
                "labels": self.labels.to_dict(),
                "weights": {name: t.cpu().numpy() for name, t in self._model.state_dict().items()},
            }
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, data: bytes) -> "JointShim":
        saved: Any = srsly.msgpack_loads(data)
        check_format("This model", saved["version"], FORMAT_VERSION)
        if "weights" in saved:
            labels = Labels(**saved["labels"])
            network = JointNetwork(BertSize(**saved["size"]), labels)
            network.load_state_dict({name: torch.tensor(a) for name, a in saved["weights"].items()})
            self._adopt(network, PieceTable(**saved["table"]), labels)
        return self
