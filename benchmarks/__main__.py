"""Time every component and command, in both languages, each beside its peer or baseline.

Times are processor seconds on one thread. The output is Markdown.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from . import commands, components
from .processes import call
from .samples import SAMPLES, write_corpus
from .timing import print_table

SECTIONS = ["start-up", "components", "commands", "memory"]


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add(
        "data", nargs="?", type=Path, default=Path("../shared/data"), help="holds raw_en and raw_zh"
    )
    add("--lang", nargs="+", choices=SAMPLES, default=list(SAMPLES))
    add("--sections", nargs="+", choices=SECTIONS, default=SECTIONS)
    add(
        "--sizes",
        nargs="+",
        type=int,
        default=[0, 1, 1000, 10_000],
        help="numbers of articles; 0 is one sentence (default: %(default)s)",
    )
    add("--only", nargs="+", default=[], help="the components and commands whose names start so")
    add("--model", nargs="+", default=[], help="folders of trained pipelines to time as well")
    add(
        "--sentences",
        type=int,
        default=1_000_000,
        help="how many to send through memory zones (default: %(default)s)",
    )
    return parser.parse_args(arguments)


def _start_up(lang: str) -> Iterator[list[object]]:
    runs = [call("start_up", lang=lang) for _ in range(3)]
    best = {step: min(run[step] for run in runs) for step in runs[0]}
    yield ["Our entry points, which every `spacy.blank` imports", best["entry points"]]
    yield ["`spacy.blank` itself", best["blank"]]
    yield ['`add_pipe("triples")`', best["add_pipe"]]
    yield ["The first call", best["first call"]]
    yield ["`add_pipe` and the first call together", best["add_pipe"] + best["first call"]]
    yield ["The second call", best["second call"]]


def _memory(lang: str, n_sentences: int) -> Iterator[list[object]]:
    for factory in ("sentencizer", "triples"):
        peaks = call("memory_growth", lang=lang, n_sentences=n_sentences, factory=factory)
        yield [factory, f"{n_sentences:,}", *peaks, peaks[-1] - peaks[0]]


def main(arguments: list[str] | None = None) -> None:
    args = parse_arguments(arguments)
    quarters = [f"Peak at {share}% (MB)" for share in (25, 50, 75, 100)]
    for lang in args.lang:
        with TemporaryDirectory() as folder:
            corpora = {size: Path(folder, f"{size}.jsonl") for size in sorted(args.sizes)}
            if {"components", "commands"} & set(args.sections):
                for size, path in corpora.items():
                    write_corpus(args.data, lang, size, path)
            tables = {
                "start-up": (["Step", "Time (s)"], _start_up(lang)),
                "components": (
                    components.HEADER,
                    components.time_components(lang, corpora, args.model, args.only),
                ),
                "commands": (commands.HEADER, commands.time_commands(lang, corpora, args.only)),
                "memory": (
                    ["In memory zones", "Sentences", *quarters, "Growth (MB)"],
                    _memory(lang, args.sentences),
                ),
            }
            for section in args.sections:
                print(f"\n### {section.capitalize()}, {lang}\n")
                print_table(*tables[section])


if __name__ == "__main__":
    main()
