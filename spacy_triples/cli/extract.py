"""`spacy-triples extract`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ..errors import InputError, TriplesError
from . import options
from .output import open_output, refuse_overwriting, with_progress

if TYPE_CHECKING:
    from ..formats.output import Piece


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    html = "html"
    prodigy = "prodigy"
    brat = "brat"
    label_studio = "label-studio"


def extract(
    inputs: options.Inputs,
    model: options.Model = None,
    lang: options.Lang = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write; for brat, the folder.")
    ] = None,
    format_: Annotated[
        Format | None,
        Option(
            "--format",
            case_sensitive=False,
            help="By default a table on a terminal, CSV or HTML by the output's name, else jsonl.",
        ),
    ] = None,
    min_score: options.MinScore = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = "utf-8-sig",
    n_process: options.NProcess = 1,
    gpu_id: options.GpuId = -1,
) -> None:
    """Find the triples in texts.

    Input that cannot be read is reported and passed over, and the exit status is then 1.
    """
    from ..formats.texts import list_inputs, read_texts
    from ..pipeline.loading import load_pipeline
    from ..pipeline.streaming import drop_below, process_texts

    format_ = format_ or _default_format(output)
    if format_ == Format.brat and output is None:
        raise TriplesError("--format brat writes a folder: name it with --output")
    if gpu_id >= 0 and n_process > 1:
        raise TriplesError("Processes cannot share a GPU: give --gpu-id or --n-process")
    counts = Counter[str]()

    def report(error: InputError) -> None:
        counts["errors"] += 1
        print(f"Error: {error}", file=sys.stderr)

    def counted(pieces: Iterable["Piece"]) -> Iterator["Piece"]:
        for piece in pieces:
            counts["texts"] += not piece.offset
            counts["triples"] += len(drop_below(piece.doc, min_score)._.triples)
            yield piece

    files = list_inputs(inputs)
    refuse_overwriting(files, output)
    texts = read_texts(files, text_field=text_field, encoding=encoding, on_error=report)
    nlp = load_pipeline(model, lang, gpu_id=gpu_id, threshold=min_score)
    shown = with_progress(texts, show=output is not None or not sys.stdout.isatty())
    pieces = process_texts(nlp, shown, n_process=n_process)
    _write(counted(pieces), format_, output)
    print(f"Found {counts['triples']} triple(s) in {counts['texts']} text(s).", file=sys.stderr)
    if counts["errors"]:
        print(f"{counts['errors']} file(s) or record(s) could not be read.", file=sys.stderr)
        raise Exit(1)


def _default_format(output: Path | None) -> Format:
    if output is None:
        return Format.table if sys.stdout.isatty() else Format.jsonl
    by_suffix = {".csv": Format.csv, ".html": Format.html, ".htm": Format.html}
    return by_suffix.get(output.suffix.lower(), Format.jsonl)


def _write(pieces: Iterable["Piece"], format_: Format, output: Path | None) -> None:
    from ..formats import brat, label_studio, prodigy
    from ..formats.output import write_csv, write_jsonl

    if format_ == Format.brat and output:
        return brat.write_collection(pieces, output)
    # Excel takes a CSV file for UTF-8 only if it begins with a byte order mark.
    with open_output(output, "utf-8-sig" if format_ == Format.csv else "utf-8") as stream:
        if format_ == Format.html:
            from ..display import render

            drawn, named = tee(pieces)
            stream.write(render((p.doc for p in drawn), headings=(p.name for p in named)))
        elif format_ == Format.table:
            from ..display.terminal import write_triples

            write_triples(pieces, stream)
        else:
            writers = {
                Format.jsonl: write_jsonl,
                Format.csv: write_csv,
                Format.prodigy: prodigy.write_tasks,
                Format.label_studio: label_studio.write_tasks,
            }
            writers[format_](pieces, stream)
