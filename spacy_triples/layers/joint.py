"""Docs into the joint network, and its scores back as mentions and facts."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from spacy import registry
from spacy.attrs import IS_SPACE, ORTH
from spacy.tokens import Doc
from thinc.api import Model

from ..errors import TriplesError
from ..networks.joint.labels import Fact, Labels, Mention, decode_mentions
from ..networks.joint.pieces import MAX_PIECES, Array, Pieces, PieceTable
from ..networks.joint.runtime import FILE_NAME, Int8Network
from ..sentences import sentence_bounds, windows

SHIPPED = "shipped"
# In a window that is little but names, only this many pairs are scored: the closest.
MAX_PAIRS = 200
_LANGUAGES = Path(__file__).parent.parent / "lang"


class Network(Protocol):
    """What the PyTorch and the int8 networks have in common."""

    table: PieceTable
    labels: Labels

    def relate(self, states: Any, mentions: Array, pairs: Array) -> Array: ...


class Window(NamedTuple):
    """A sentence without its white space, or as much of it as the encoder can take."""

    tokens: list[int]
    pieces: Pieces
    # Where windows overlap, a mention belongs to the one in whose share it starts.
    share: range


class Findings(NamedTuple):
    """In token offsets."""

    mentions: list[Mention]
    facts: dict[Fact, float]


def split_doc(doc: Doc, table: PieceTable) -> list[Window]:
    strings, split = doc.vocab.strings, table.split
    orths, spaces = doc.to_array([ORTH, IS_SPACE]).reshape(-1, 2).T
    tokens = (spaces == 0).nonzero()[0].tolist()
    words = [split(strings[orth]) for orth in orths[tokens].tolist()]
    offsets = list(accumulate(map(len, words), initial=0))
    found = []
    for start, end in sentence_bounds(doc):
        first, last = bisect_left(tokens, start), bisect_left(tokens, end)
        if first < last:
            parts = [
                (bisect_left(offsets, a), bisect_right(offsets, b) - 1)
                for a, b in windows(offsets[first], offsets[last], MAX_PIECES - 2)
            ]
            middles = (tokens[(one[1] + other[0]) // 2] for one, other in pairwise(parts))
            for (a, b), share in zip(parts, pairwise([start, *middles, end])):
                found.append(Window(tokens[a:b], table.join(words[a:b]), range(*share)))
    return found


def read_windows(
    network: Network, parts: Sequence[Window], encoded: Iterable[tuple[Array, Any]], least: float
) -> Findings:
    """The mentions of one Doc, and its facts that score at least `least`.

    encoded: The tag scores of each window and, unless it was only skimmed, its word states.
    """
    labels = network.labels
    kept: list[Mention] = []
    facts: dict[Fact, float] = {}
    for (tokens, _, share), (scores, states) in zip(parts, encoded):
        rows, confidences = decode_mentions(scores)
        mentions = [
            Mention(tokens[first], tokens[last] + 1, labels.types[type_ - 1])
            for first, last, type_ in rows.tolist()
        ]
        free = kept[-1].end if kept else 0
        kept += [m for m in mentions if m.start in share and m.start >= free]
        if states is None or not len(pairs := labels.candidates(rows)):
            continue
        if len(pairs) > MAX_PAIRS:
            pairs = pairs[abs(pairs[:, 0] - pairs[:, 1]).argsort(kind="stable")[:MAX_PAIRS]]
        # The pair head takes its mentions on trust, so their doubt is added here.
        chances = network.relate(states, rows, pairs) * confidences[pairs].prod(1, keepdims=True)
        chosen = (chances >= least) & (chances > 0) & labels.allowed_for(rows, pairs)
        for i, relation in zip(*chosen.nonzero()):
            fact = mentions[pairs[i, 0]], labels.relations[relation], mentions[pairs[i, 1]]
            facts[fact] = max(min(float(chances[i, relation]), 1.0), facts.get(fact, 0.0))
    known = set(kept)
    return Findings(kept, {f: p for f, p in facts.items() if f[0] in known and f[2] in known})


def load_shipped(lang: str) -> Int8Network:
    path = _LANGUAGES / lang / "joint" / FILE_NAME
    if not path.exists():
        raise TriplesError(
            f"No joint model is shipped for the language {lang!r}: "
            "train one from a Hugging Face BERT, such as google-bert/bert-base-multilingual-cased, "
            "with `--encoder` or the `encoder` setting"
        )
    return Int8Network.from_bytes(path.read_bytes())


@registry.architectures("spacy_triples.Joint.v1")
def build_joint(
    encoder: str = SHIPPED,
    head_rate_scale: float = 6.0,
    int8: bool | None = None,
    adversarial: float = 0.0,
) -> Model:
    """A BERT encoder under a mention tagger and a pair head.

    encoder: "shipped" for that of the shipped model, which needs no download, or the name or
        folder of a Hugging Face BERT.
    head_rate_scale: How much faster than the encoder the new layers learn.
    int8: On a CPU, predict with the encoder in int8, which is about three times as fast. By
        default only with the shipped encoder: bert-base loses a point of F1 or more.
    adversarial: Also train on each sentence with its vectors moved this far in the direction
        that hurts most. A step takes twice as long, and few examples go further.
    """
    from .joint_shim import JointShim

    int8 = encoder == SHIPPED if int8 is None else int8
    shim = JointShim(encoder, head_rate_scale, int8=int8, adversarial=adversarial)
    return Model("joint", _forward, shims=[shim])


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[Any, Callable]:
    """The windows of each Doc, with their encodings. Training goes through `JointShim.learn`."""
    shim: Any = model.shims[0]
    parts = [split_doc(doc, shim.table) for doc in docs]
    encoded: Iterator = iter(shim.encode([window.pieces for part in parts for window in part]))
    return [(part, [next(encoded) for _ in part]) for part in parts], lambda _: []
