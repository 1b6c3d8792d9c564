"""`spacy-triples train`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options


class Unlabelled(StrEnum):
    negative = "negative"
    unknown = "unknown"


def train(
    data: Annotated[Path, Argument(help="A labelled corpus in any format.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the pipeline.")],
    dev: Annotated[
        Path | None, Option(help="A corpus to score on, in place of a share of DATA.")
    ] = None,
    dev_share: Annotated[
        float, Option(min=0.01, max=0.9, help="The share of DATA to score on.")
    ] = 0.2,
    unlabelled: Annotated[
        Unlabelled | None,
        Option(
            help="What a pair without a relation is. [default: as the corpus says, or negative]"
        ),
    ] = None,
    schema: Annotated[
        Path | None, Option(help="A JSON file that describes relations of your own.")
    ] = None,
    with_shipped: Annotated[
        bool, Option("--with-shipped", help="Find the KBP slots too, with `triples`.")
    ] = False,
    epochs: Annotated[
        int | None, Option(min=1, help="Passes over the data. [default: 15, or more for few texts]")
    ] = None,
    encoder: Annotated[
        str, Option(help="The name or folder of a Hugging Face BERT to start from.")
    ] = "shipped",
    lang: options.Lang = None,
    seed: Annotated[int, Option(help="Decides the split and the training.")] = 0,
    gpu_id: options.GpuId = -1,
) -> None:
    """Train a pipeline for your own relations, and print its scores."""
    from ..display.terminal import print_scores, print_unaligned
    from ..formats.corpus import read_labelled
    from ..formats.schemas import read_schema
    from ..layers.joint_gold import UNKNOWN_WEIGHT
    from ..pipeline.loading import blank_pipeline
    from ..scoring.inspection import find_unaligned
    from ..training import recipe

    blank = blank_pipeline(lang or "en")
    weights = {Unlabelled.negative: 1.0, Unlabelled.unknown: UNKNOWN_WEIGHT, None: None}
    settings = recipe.Settings(
        lang=lang or "en",
        encoder=encoder,
        epochs=epochs,
        unlabelled_weight=weights[unlabelled],
        schema=read_schema(schema) if schema else None,
        with_shipped=with_shipped,
        learn_dev=dev is None,
        seed=seed,
        gpu_id=gpu_id,
    )
    docs = read_labelled(data, blank)
    recipe.check_output(output)
    if any((unaligned := find_unaligned(docs)).values()):
        print_unaligned(str(data), unaligned)
    if dev:
        training, held_out = docs, read_labelled(dev, blank)
    else:
        training, held_out = recipe.split_by_document(docs, dev_share, seed)
    print(f"Training on {len(training)} texts, scoring on {len(held_out)}.", flush=True)
    nlp, metrics = recipe.train_pipeline(training, held_out, settings)
    nlp.to_disk(output)
    print_scores(metrics)
    print(f"Saved to {output}, with the threshold {metrics['threshold']}, chosen on those texts.")
