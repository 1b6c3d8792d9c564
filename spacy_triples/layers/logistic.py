"""Logistic regression over the hashed features of mention pairs. It needs no PyTorch."""

import warnings
from collections.abc import Callable, Sequence

import numpy
from numpy.typing import NDArray
from spacy.util import registry
from thinc.api import Model

from .candidates import Candidates, Ints
from .features import frequent, look_up
from .pair_features import Features, Hashes, pair_features
from .pair_labels import base_logits

NAME = "pair_logistic"
# Features summed at once: all their rows of weights would take more memory than the Docs.
_CHUNK = 8192
# Pairs described at once, since each has about a hundred features.
_PAIRS_AT_ONCE = 30_000


@registry.architectures("spacy_triples.PairLogistic.v1")
def build_pair_logistic(
    argument_words: bool = True,
    dependency_paths: bool = True,
    min_count: int = 2,
    max_features: int = 100_000,
) -> Model:
    """One weight for each relation and each feature that the training pairs have.

    argument_words: Whether the arguments' own words are features, or only their types.
    dependency_paths: Whether to learn from the parse, if the training Docs have one.
    min_count: The number of times that a feature must occur in training.
    max_features: The most features to keep.
    """
    return Model(
        NAME,
        _forward,
        init=_init,
        dims={"nO": None},
        params={"W": None, "b": None},
        attrs={
            "argument_words": argument_words,
            "dependency_paths": dependency_paths,
            "min_count": min_count,
            "max_features": max_features,
            "features": numpy.zeros(0, "uint64"),
            "uses_parse": False,
        },
    )


def extract(model: Model, batch: Sequence[Candidates]) -> Features:
    return pair_features(batch, model.attrs["argument_words"], model.attrs["dependency_paths"])


def frequent_features(model: Model, hashes: Hashes, limit: int | None = None) -> Hashes:
    """The features that occur often enough, sorted. Of a tiny sample, all."""
    return numpy.array(
        frequent(hashes, model.attrs["min_count"], limit) or frequent(hashes), "uint64"
    )


def index_features(features: Hashes, rows: Ints, hashes: Hashes) -> tuple[Ints, Ints]:
    """The row and the index in `features` of each hash that is among them."""
    found = look_up(features, hashes, 1)
    return rows[found > 0], found[found > 0] - 1


def note_parse(model: Model, batch: Sequence[Candidates]) -> None:
    """Remember whether the training Docs gave dependency paths."""
    model.attrs["uses_parse"] = model.attrs["dependency_paths"] and _all_parsed(batch)


def _all_parsed(batch: Sequence[Candidates]) -> bool:
    return all(c.doc.has_annotation("DEP") for c in batch if len(c))


def set_weights(model: Model, features: Hashes, weights: NDArray, bias: NDArray) -> None:
    """features: (n,), sorted. weights: (n, relations). bias: (relations,)."""
    model.attrs["features"] = features
    # thinc lets a dimension change only while there are no parameters.
    for name in model.param_names:
        model.set_param(name, None)
    model.set_dim("nO", len(bias), force=True)
    model.set_param("W", model.ops.asarray2f(weights.astype("float32", order="C")))
    model.set_param("b", model.ops.asarray1f(bias.astype("float32")))


def _init(model: Model, X: Sequence[Candidates], Y: NDArray) -> None:
    features = frequent_features(model, extract(model, X)[1], model.attrs["max_features"])
    set_weights(model, features, numpy.zeros((len(features), Y.shape[1])), base_logits(Y))
    note_parse(model, X)


def _forward(model: Model, batch: Sequence[Candidates], is_train: bool) -> tuple[NDArray, Callable]:
    if model.attrs["uses_parse"] and not _all_parsed(batch):
        warnings.warn(
            "This classifier learnt from dependency paths, and finds less without them: "
            "put a parser before it",
            stacklevel=1,
        )
    ops, weights = model.ops, model.get_param("W")
    if not is_train and sum(map(len, batch)) > _PAIRS_AT_ONCE:
        parts = (
            candidates.select(slice(start, start + _PAIRS_AT_ONCE))
            for candidates in batch
            for start in range(0, len(candidates), _PAIRS_AT_ONCE)
        )
        return ops.xp.concatenate([model.predict([part]) for part in parts]), lambda _: []
    rows, columns = index_features(model.attrs["features"], *extract(model, batch))
    rows, columns = ops.asarray1i(rows.astype("int32")), ops.asarray1i(columns.astype("int32"))
    logits = ops.xp.tile(model.get_param("b"), (sum(map(len, batch)), 1))
    for start in range(0, len(rows), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        ops.scatter_add(logits, rows[chunk], weights[columns[chunk]])

    def backprop(d_logits: NDArray) -> list:
        d_weights = ops.xp.zeros_like(weights)
        ops.scatter_add(d_weights, columns, d_logits[rows])
        model.inc_grad("W", d_weights)
        model.inc_grad("b", d_logits.sum(axis=0))
        return []

    return logits, backprop
