"""Every component beside its peer. Each case reads the Docs that an earlier one has written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .processes import call
from .samples import SAMPLES, size_name

HEADER = ["Component", "Size", "Start-up (s)", "Time (s)", "Peak (MB)", "Peer", "Time / peer's"]
TRAINABLE = ["triples_classifier", "triples_joint", "triples_generator"]
_LANGUAGES = Path(__file__).parent.parent / "spacy_triples/lang"


class Case(NamedTuple):
    name: str
    settings: Mapping[str, Any]
    reads: str | None = None  # the case whose Docs are the input, if it is not the plain text
    peer: str | None = None
    learns_from: str | None = None


def list_cases(
    lang: str, parts: Sequence[Mapping[str, Any]], models: Sequence[str]
) -> Iterator[Case]:
    stock = SAMPLES[lang].stock
    yield Case(stock, {"pipeline": stock})
    yield Case("triples", {"factory": "triples"}, peer=stock)
    yield Case("triples, parsed", {"factory": "triples"}, stock, stock)
    yield Case("sentencizer", {"factory": "sentencizer"})
    yield Case("sentences", {"factory": "sentences"}, peer="sentencizer")
    previous = "sentences"
    for part in parts:
        yield Case(part["factory"], part, previous, stock)
        previous = part["factory"]
    ruler = {"factory": "triples_ruler", "builtin": True}
    yield Case("triples_ruler, parsed", ruler, "triples, parsed", stock)
    if (_LANGUAGES / lang / "openie.toml").exists():
        yield Case("triples_openie", {"factory": "triples_openie"}, "triples, parsed", stock)
    for factory in TRAINABLE:
        if factory == "triples_joint" and not (_LANGUAGES / lang / "joint").exists():
            continue  # its speed would be that of whichever encoder is downloaded
        reads = "triples_gazetteer" if factory == "triples_classifier" else "sentences"
        yield Case(f"{factory}, briefly trained", {"factory": factory}, reads, stock, "triples")
    yield from (
        Case(model, {"pipeline": str(Path(model).resolve())}, peer=stock) for model in models
    )
    yield Case("displacy", {"factory": "displacy"}, "triples")
    yield Case("render", {"factory": "render"}, "triples", "displacy")


def _select(cases: list[Case], only: Sequence[str]) -> list[Case]:
    """The cases whose names start with one of `only`, and those that they need."""
    wanted = {case.name for case in cases if not only or case.name.startswith(tuple(only))}
    for case in reversed(cases):
        if case.name in wanted:
            wanted |= {case.reads, case.peer, case.learns_from}
    return [case for case in cases if case.name in wanted]


def time_components(
    lang: str, corpora: Mapping[int, Path], models: Sequence[str], only: Sequence[str]
) -> Iterator[list[object]]:
    cases = _select(list(list_cases(lang, call("stack_parts", lang=lang), models)), only)
    inputs = {name for case in cases for name in (case.reads, case.learns_from)}
    results: dict[str, Any] = {}

    def written_by(name: str | None) -> list[Path]:
        return [path.with_suffix(f".{name}") if name else path for path in corpora.values()]

    for case in cases:
        settings = case.settings
        if case.learns_from:
            source = written_by(case.learns_from)[-1]
            model = source.with_name(f"{lang}_{settings['factory']}")
            call("train_briefly", lang=lang, source=source, output=model, **settings)
            settings = {"pipeline": model}
        result = results[case.name] = call(
            "time_component",
            lang=lang,
            settings=settings,
            sources=written_by(case.reads),
            outputs=written_by(case.name) if case.name in inputs else None,
        )
        for i, (size, (seconds, megabytes)) in enumerate(zip(corpora, result["sizes"])):
            peer = (
                [case.peer, seconds / results[case.peer]["sizes"][i][0]] if case.peer else ["", ""]
            )
            yield [case.name, size_name(size), result["start-up"], seconds, megabytes, *peer]
