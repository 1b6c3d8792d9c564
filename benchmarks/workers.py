"""The measurements that `python -m benchmarks` makes, each in a process of its own."""

import gc
import random
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy import displacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch

from .processes import peak_megabytes, serve
from .samples import SAMPLES
from .timing import cpu_seconds

_BATCH = 50
_TRAINING_STEPS = 40
Work = Callable[[list[Any]], Iterable[Any]]


def start_up(lang: str) -> dict[str, float]:
    """Seconds for each step from `import spacy` to the second call."""
    ours = [e for e in entry_points(group="spacy_factories") if "spacy_triples" in e.module]
    spacy.util.get_lang_class(lang)
    gc.collect()  # or the collection that spaCy's import has made due falls on the next step
    seconds = {"entry points": cpu_seconds(lambda: [entry.load() for entry in ours], 1)}
    pipelines: list[Language] = []
    seconds["blank"] = cpu_seconds(lambda: pipelines.append(spacy.blank(lang)), 1)
    nlp, sentence = pipelines[0], SAMPLES[lang].sentence
    seconds["add_pipe"] = cpu_seconds(lambda: nlp.add_pipe("triples"), 1)
    seconds["first call"] = cpu_seconds(lambda: nlp(sentence), 1)
    seconds["second call"] = cpu_seconds(lambda: nlp(sentence), 1)
    return seconds


def memory_growth(lang: str, n_sentences: int, factory: str) -> list[float]:
    """Peak megabytes after each quarter of many sentences with new names, in memory zones."""
    nlp, sample, rng = spacy.blank(lang), SAMPLES[lang], random.Random(0)
    nlp.add_pipe(factory)
    letters = range(0x61, 0x7B) if sample.person.isascii() else range(0x4E00, 0x6000)
    kept = len(sample.person) // 2

    def sentence() -> str:
        # In news, about one sentence in four may state a fact.
        text = sample.sentence if rng.random() < 0.25 else sample.idle
        ending = "".join(map(chr, rng.choices(letters, k=len(sample.person) - kept)))
        return text.replace(sample.person, sample.person[:kept] + ending)

    peaks = []
    for _ in range(4):
        for batch in minibatch(range(n_sentences // 4), _BATCH):
            with nlp.memory_zone():
                for _ in nlp.pipe(sentence() for _ in batch):
                    pass
        peaks.append(peak_megabytes())
    return peaks


def stack_parts(lang: str) -> list[dict[str, Any]]:
    """The settings of each part of `triples`, with the folder of its weights if it has one."""
    from spacy_triples.pipeline.stack import LANGUAGES

    stack = spacy.util.load_config(LANGUAGES / lang / "stack.cfg")
    weights = {key: str(LANGUAGES / lang / path) for key, path in stack.get("weights", {}).items()}
    return [{**config, "weights": weights.get(key)} for key, config in stack["parts"].items()]


def train_briefly(lang: str, factory: str, source: str, output: str) -> None:
    """Save a pipeline of one trainable component, after a few steps on the stack's triples."""
    from spacy_triples.training.corpus import make_example

    nlp = spacy.blank(lang)
    docs = next(_batches(nlp, Path(source)))[:4]
    examples = [make_example(nlp, doc) for doc in docs]
    nlp.add_pipe(factory)
    spacy.util.fix_random_seed(0)
    optimizer = nlp.initialize(lambda: examples)
    for step in range(_TRAINING_STEPS):
        nlp.update([examples[step % len(examples)]], sgd=optimizer)
    nlp.to_disk(output)


def _batches(nlp: Language, source: Path) -> Iterator[list[Any]]:
    """Texts from JSON Lines, or Docs from the folder that an earlier case wrote."""
    if source.is_file():
        return minibatch((row["text"] for row in srsly.read_jsonl(source)), _BATCH)
    shards = (DocBin(store_user_data=True).from_disk(p) for p in sorted(source.iterdir()))
    return (list(shard.get_docs(nlp.vocab)) for shard in shards)


def _split_sentences(texts: list[str], nlp: Language) -> Iterator[Doc]:
    from spacy_triples.sentences import set_sentences

    for doc in map(nlp.make_doc, texts):
        set_sentences(doc)
        yield doc


def _render(docs: list[Doc]) -> list[str]:
    from spacy_triples import render

    return [render(docs)]


def _displacy(docs: list[Doc]) -> list[str]:
    return [displacy.render(docs, "span", page=True, options={"spans_key": "mentions"})]


def _set_up(
    nlp: Language, factory: str = "", pipeline: str = "", weights: str | None = None, **config: Any
) -> tuple[Language, Work]:
    others = {
        "sentences": partial(_split_sentences, nlp=nlp),
        "render": _render,
        "displacy": _displacy,
    }
    if factory in others:
        return nlp, others[factory]
    if pipeline:
        nlp = spacy.load(pipeline)
    else:
        component = nlp.add_pipe(factory, config=config)
        if weights:
            component.from_disk(weights, exclude=["vocab"])
    return nlp, nlp.pipe


def time_component(
    lang: str, settings: dict[str, Any], sources: list[str], outputs: list[str] | None
) -> dict[str, Any]:
    """Start-up seconds, then seconds and peak megabytes for each source, smallest first."""
    nlp = spacy.blank(lang)
    started = time.process_time()
    nlp, work = _set_up(nlp, **settings)
    set_up = time.process_time() - started
    first = next(_batches(nlp, Path(sources[0])))[:1]
    result = {"start-up": set_up + cpu_seconds(lambda: list(work(first)), 1), "sizes": []}
    for number, source in enumerate(sources):
        seconds = 0.0
        for shard, batch in enumerate(_batches(nlp, Path(source))):
            started = time.process_time()
            done = list(work(batch))
            seconds += time.process_time() - started
            if outputs:
                Path(outputs[number]).mkdir(exist_ok=True)
                DocBin(docs=done, store_user_data=True).to_disk(f"{outputs[number]}/{shard:06}")
        result["sizes"].append((seconds, peak_megabytes()))
    return result


if __name__ == "__main__":
    serve(
        {
            f.__name__: f
            for f in (start_up, memory_growth, stack_parts, train_briefly, time_component)
        }
    )
