"""From one labelled file to a pipeline: split, train, choose the threshold, score and save."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from io import StringIO
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from ..errors import InputError, TriplesError
from ..formats.corpus import write_corpus
from ..gold import get_gold_info
from ..scoring.breakdown import break_down
from ..scoring.triples import Comparison, compare, summarise
from ..triple import get_triples
from .corpus import make_example

COMPONENT = "triples_joint"
_THRESHOLDS = [step / 20 for step in range(1, 20)]
_F1_NOISE = 0.02
_EPOCHS, _MIN_STEPS = 15, 150
_FURTHER = 0.4  # of the steps so far
_BATCH_WORDS = 480
_PROGRESS_LINES = 5


@dataclass(frozen=True)
class Settings:
    lang: str = "en"
    encoder: str = "shipped"
    epochs: int | None = None
    # How much a pair without a triple counts as a negative. None leaves it to the corpus.
    unlabelled_weight: float | None = None
    schema: dict[str, dict[str, Any]] | None = None
    with_shipped: bool = False
    # Once the development texts have given the threshold and the scores, learn from them too.
    learn_dev: bool = False
    seed: int = 0
    gpu_id: int = -1


def check_output(folder: Path) -> None:
    """Refuse a place where saving would fail, or would mix a pipeline into other files."""
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file: the output must be a folder", folder)
    if folder.is_dir() and any(folder.iterdir()) and not (folder / COMPONENT).is_dir():
        raise InputError("holds other files: name a new folder, or one that `train` wrote", folder)
    folder.mkdir(parents=True, exist_ok=True)


def split_by_document(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Training and development texts, with each document, and each repeated text, on one side.

    About `share` of the texts, and of those with triples, are held out. Every relation keeps an
    example in the training part.
    """
    groups = _group(docs)
    training: list[Doc] = []
    held_out: list[Doc] = []
    seen: set[str] = set()
    # Texts kept and held out so far, for the documents without triples and with them.
    counts = {False: [0, 0], True: [0, 0]}
    for group in random.Random(seed).sample(groups, len(groups)):
        relations = {triple.relation for doc in group for triple in get_triples(doc)}
        count = counts[bool(relations)]
        is_held = relations <= seen and count[1] < share * sum(count)
        (held_out if is_held else training).extend(group)
        count[is_held] += len(group)
        seen |= relations
    if seen and not counts[True][1]:
        raise TriplesError(
            "Too few documents hold triples to set some aside for scoring: "
            "label more, or pass --dev"
        )
    return training, held_out


def _group(docs: Sequence[Doc]) -> list[list[Doc]]:
    """The texts of each document. Documents that share a text count as one."""
    leaders: dict[str, str] = {}

    def leader(key: str) -> str:
        while (above := leaders.setdefault(key, key)) != key:
            leaders[key], key = leaders[above], above
        return key

    for doc in docs:
        if document := get_gold_info(doc).document:
            leaders[leader(doc.text)] = leader(document)
    groups: dict[str, list[Doc]] = {}
    for doc in docs:
        groups.setdefault(leader(doc.text), []).append(doc)
    return list(groups.values())


def train_pipeline(
    training: Sequence[Doc], dev: Sequence[Doc], settings: Settings
) -> tuple[Language, dict[str, Any]]:
    """The trained pipeline, and its scores on `dev` with the threshold that suits `dev` best."""
    for name, docs in (("training", training), ("development", dev)):
        if not any(map(get_triples, docs)):
            raise TriplesError(f"The {name} data holds no triples")
    config = _configure(settings, training)
    with _corpora(config, training, dev):
        nlp = init_nlp(config, use_gpu=settings.gpu_id)
        train(nlp, None, use_gpu=settings.gpu_id, stdout=sys.stderr, stderr=sys.stderr)
    metrics = _choose_threshold(nlp, dev)
    if settings.learn_dev:
        _train_further(nlp, [*training, *dev], settings)
    nlp.config["paths"].update(train=None, dev=None)
    nlp.meta["performance"] = {key: metrics[key] for key in ("triples_p", "triples_r", "triples_f")}
    nlp.meta["requirements"] = [f"spacy_triples>={version('spacy_triples')}"]
    if settings.with_shipped:
        # First, because its ensemble would filter the new component's triples.
        nlp.add_pipe("triples", first=True, config={"schema": settings.schema})
    return nlp, metrics


@contextmanager
def _corpora(config: Config, training: Sequence[Doc], dev: Sequence[Doc]) -> Iterator[None]:
    """Point `config` at passing files: `spacy package` would publish any in the pipeline."""
    with TemporaryDirectory() as folder:
        for name, docs in (("train", training), ("dev", dev)):
            config["paths"][name] = str(Path(folder, f"{name}.spacy"))
            write_corpus(docs, config["paths"][name])
        yield


def _train_further(nlp: Language, docs: Sequence[Doc], settings: Settings) -> None:
    config, steps = nlp.config, nlp.config["training"]["max_steps"]
    config["training"]["max_steps"] = ceil(steps * _FURTHER)
    print(f"Training a little longer, on all {len(docs)} texts.", file=sys.stderr)
    # The loop's scores would be on text that it has learnt, so they are not shown.
    with _corpora(config, docs, docs[:1]):
        train(nlp, None, use_gpu=settings.gpu_id, stdout=StringIO(), stderr=sys.stderr)
    config["training"]["max_steps"] = steps


def _configure(settings: Settings, docs: Sequence[Doc]) -> Config:
    text = files("spacy_triples.configs").joinpath("joint.cfg").read_text("utf-8")
    config = Config().from_str(text, interpolate=False)
    config["nlp"]["lang"], config["system"]["seed"] = settings.lang, settings.seed
    component, training = config["components"][COMPONENT], config["training"]
    component.update(unlabelled_weight=settings.unlabelled_weight, schema=settings.schema)
    component["model"]["encoder"] = settings.encoder
    # A batch is a dozen sentences, or fewer texts if they are longer.
    batcher = training["batcher"]
    batcher["size"] = min(batcher["size"], ceil(_BATCH_WORDS * len(docs) / sum(map(len, docs))))
    epoch = ceil(len(docs) / batcher["size"])
    steps = settings.epochs * epoch if settings.epochs else max(_EPOCHS * epoch, _MIN_STEPS)
    training.update(max_steps=steps, eval_frequency=ceil(steps / _PROGRESS_LINES))
    return config


def _choose_threshold(nlp: Language, dev: Sequence[Doc]) -> dict[str, Any]:
    component: Any = nlp.get_pipe(COMPONENT)
    component.threshold = min(_THRESHOLDS)
    predicted = nlp.pipe(make_example(nlp, reference).predicted for reference in dev)
    comparisons = list(map(compare, predicted, dev))

    def above(threshold: float) -> list[Comparison]:
        return [
            Comparison(c.gold, {key: t for key, t in c.predicted.items() if t.score >= threshold})
            for c in comparisons
        ]

    # A small dev set makes F1 jagged. Of the nearly best, the nearest to one half is the likeliest
    # to suit other text.
    scores = {t: summarise(above(t))["triples_f"] for t in _THRESHOLDS}
    good = (t for t, score in scores.items() if score >= max(scores.values()) - _F1_NOISE)
    best = min(good, key=lambda t: abs(t - 0.5))
    component.threshold = nlp.get_pipe_config(COMPONENT)["threshold"] = best
    return {**break_down(above(best)), "threshold": best}
