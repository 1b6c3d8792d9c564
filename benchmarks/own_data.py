"""`spacy-triples train`: its learning curve on CoNLL04, and its time on a Prodigy export.

python -m benchmarks.own_data [DATA] [--size 500] [--seeds 3]
"""

import random
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Annotated

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_triples.formats.corpus import read_labelled
from spacy_triples.scoring import score_triples
from spacy_triples.training.corpus import make_example
from spacy_triples.training.recipe import Settings, split_by_document, train_pipeline

from .timing import print_table


def train(docs: list[Doc], seed: int) -> tuple[Language, float]:
    """A pipeline and its seconds. A fifth of `docs` chooses the threshold, as in the command."""
    start = time.process_time()
    nlp, _ = train_pipeline(
        *split_by_document(docs, 0.2, seed), Settings(learn_dev=True, seed=seed)
    )
    return nlp, time.process_time() - start


def conll04(folder: Path, size: int, seed: int) -> list[float]:
    docs = read_labelled(folder / "conll04_train.json.gz", spacy.blank("en"))
    nlp, seconds = train(random.Random(seed).sample(docs, len(docs))[:size], seed)
    test = [make_example(nlp, doc) for doc in read_labelled(folder / "conll04_test.json.gz", nlp)]
    list(nlp.pipe(example.predicted for example in test))
    return summary(score_triples(test), seconds)


def prodigy(path: Path, seed: int) -> list[float]:
    """It has no test set, so the scores are those of the held-out fifth."""
    nlp, seconds = train(read_labelled(path, spacy.blank("en")), seed)
    return summary(nlp.meta["performance"], seconds)


def summary(scores: Mapping[str, float], seconds: float) -> list[float]:
    return [*(100 * scores[f"triples_{key}"] for key in "prf"), seconds]


def row(name: str, measure: Callable[[int], list[float]], n_seeds: int) -> list[object]:
    precisions, recalls, fs, seconds = zip(*map(measure, range(n_seeds)))
    each = ", ".join(f"{f:.1f}" for f in fs)
    return [name, fmean(precisions), fmean(recalls), fmean(fs), each, fmean(seconds)]


def main(
    data: Annotated[Path, typer.Argument()] = Path("../shared/data"),
    size: list[int] | None = None,
    seeds: int = 3,
) -> None:
    runs = {
        f"CoNLL04, {n} sentences": partial(conll04, data / "conll04", n)
        for n in size or (100, 250, 500)
    }
    if not size:
        runs["Prodigy sample"] = partial(prodigy, data / "formats/prodigy/annotations.jsonl.gz")
    header = ["Data", "P", "R", "F1", "F1 of each seed", "Processor seconds"]
    print_table(header, (row(name, measure, seeds) for name, measure in runs.items()))


if __name__ == "__main__":
    typer.run(main)
