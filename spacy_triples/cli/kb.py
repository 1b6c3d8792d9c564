"""`spacy-triples kb`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Exit, Option, Typer

from ..errors import InputError, TriplesError
from . import options
from .output import open_output, refuse_overwriting, save_json, with_progress

if TYPE_CHECKING:
    from ..kb import KnowledgeBase

T = TypeVar("T")

app = Typer(
    help="Build a knowledge base from a corpus, ask it questions, correct it and export it.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


class Engine(StrEnum):
    local = "local"
    ray = "ray"


Db = Annotated[Path, Option("--db", help="The knowledge base, a DuckDB file.")]
Name = Annotated[str, Argument(help="An entity's name or id.")]
Output = Annotated[Path | None, Option("--output", "-o", help="The file to write.")]
Cutoff = Annotated[int | None, Option(min=1, help="The most answers for each entity and slot.")]
MinConfidence = Annotated[float, Option(min=0, max=1, help="Leave out less certain facts.")]
Status = Annotated[str | None, Option(help="Only current, former or planned facts.")]
Inferred = Annotated[bool, Option(help="Include the regions and countries inferred from cities.")]
Losers = Annotated[bool, Option("--losers", help="Add the facts that were ruled out, and why.")]
Sentences = Annotated[int, Option(min=0, help="The most sentences for each fact, or 0 for all.")]
AsJson = Annotated[bool, Option("--json", help="Write JSON Lines to a terminal too.")]

_TABLE_ROWS = 200


def _open(db: Path, *, write: bool = False) -> "KnowledgeBase":
    from ..kb import KnowledgeBase

    return KnowledgeBase(db, read_only=not (write and db.exists()))


def _write_jsonl(records: Iterable[Any], output: Path | None = None) -> None:
    with open_output(output) as out:
        for record in records:
            print(json.dumps(record, ensure_ascii=False, default=str), file=out)


def _read_records(path: Path, parse: Callable[[Any], T]) -> Iterator[T]:
    from ..formats.files import read_json

    for line, record in read_json(path):
        try:
            yield parse(record)
        except TriplesError as error:
            raise InputError(str(error), path, line) from None


def _note(message: object) -> None:
    print(message, file=sys.stderr)


@app.command()
def build(
    inputs: options.Inputs,
    db: Db,
    model: options.Model = None,
    lang: options.Lang = None,
    prune: Annotated[
        bool, Option("--prune", help="Remove this language's documents that the inputs lack.")
    ] = False,
    schema: Annotated[Path | None, Option(help="A JSON file of relations of your own.")] = None,
    threshold: Annotated[
        float | None, Option(min=0, max=1, help="The least score, where `triples` is added.")
    ] = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = "utf-8-sig",
    n_process: options.NProcess = 1,
    gpu_id: options.GpuId = -1,
    engine: Annotated[Engine, Option(help="Where the pipeline runs.")] = Engine.local,
    address: Annotated[
        str | None, Option(help="A Ray cluster. Without it, Ray starts --n-process workers here.")
    ] = None,
    memory_limit: Annotated[
        str | None, Option(help="Beyond this much, such as 4GB, DuckDB works on disk.")
    ] = None,
) -> None:
    """Add new documents, and replace those that have changed. Run it again to resume.

    Input that cannot be read is reported and passed over, and the exit status is then 1.
    """
    from ..formats.schemas import read_schema
    from ..formats.texts import list_inputs, read_texts
    from ..kb import KnowledgeBase, Report
    from ..pipeline.loading import load_pipeline
    from ..runners import choose_runner

    if gpu_id >= 0 and (n_process > 1 or engine == Engine.ray):
        raise TriplesError("A GPU serves one local process: leave out --n-process and --engine")
    runner, report = choose_runner(engine, n_process, address), Report()
    relations = read_schema(schema) if schema else None
    files = [file for file in list_inputs(inputs) if file.resolve() != db.resolve()]
    texts = read_texts(files, text_field=text_field, encoding=encoding, on_error=report.fail)
    nlp = load_pipeline(model, lang, gpu_id=gpu_id, threshold=threshold)
    model = str(Path(model).resolve()) if model and Path(model).exists() else model
    with KnowledgeBase(db, memory_limit=memory_limit) as kb:
        if relations:
            kb.add_relations(relations)
        progress = None if sys.stderr.isatty() else lambda report: _note(f"So far {report}")
        shown = with_progress(texts)
        kb.add(
            shown, nlp, runner=runner, prune=prune, model=model, report=report, progress=progress
        )
        totals = ", ".join(f"{count:,} {name}" for name, count in kb.totals().items())
    _note(f"Documents: {report}. {db} holds {totals}.")
    if report.errors:
        raise Exit(1)


@app.command()
def query(
    entity: Name,
    db: Db,
    slots: Annotated[
        list[str] | None, Argument(help="No slot for a profile, one for hop 0, two for hop 1.")
    ] = None,
    label: Annotated[str | None, Option("--type", help="The entity's type, as in PERSON.")] = None,
    cutoff: Cutoff = None,
    min_confidence: MinConfidence = 0.0,
    status: Status = None,
    inferred: Inferred = True,
    losers: Losers = False,
    sentences: Sentences = 3,
    string_match: Annotated[
        bool | None,
        Option(help="Read the documents that spell the name again. [default: if it is unknown]"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show an entity's facts, each with its sentences: a tree on a terminal, else JSON Lines."""
    with _open(db) as kb:
        namesakes = kb.find(entity)
        rereads = not namesakes if string_match is None else string_match
        answers = kb.query(
            entity,
            *(slots or ()),
            nlp=kb.load_pipeline(entity) if rereads else None,
            reread=rereads,
            label=label and label.upper(),
            cutoff=cutoff,
            min_confidence=min_confidence,
            status=status,
            inferred=inferred,
            losers=losers,
            sentences=sentences or None,
        )
    if sys.stdout.isatty() and not as_json:
        from ..display.kb_terminal import print_answers

        print_answers(answers)
    else:
        hops = ((i > 0, a) for answer in answers for i, a in enumerate([answer, *answer.answers]))
        _write_jsonl({"hop": int(hop), **answer.to_dict()} for hop, answer in hops)
    if not answers:
        _note("No answers.")
    if len(namesakes) > 1:
        _note(f"Several entities have this name: {', '.join(repr(e.id) for e in namesakes[:10])}")


@app.command()
def sql(
    statement: Annotated[str, Argument(help="A DuckDB statement.")], db: Db, as_json: AsJson = False
) -> None:
    """Run SQL on the base, which is opened for reading: a table on a terminal, else JSON Lines."""
    from ..display.terminal import print_table

    with _open(db) as kb:
        rows = kb.stream(statement)
        if as_json or not sys.stdout.isatty():
            _write_jsonl(rows)
        while some := list(islice(rows, _TABLE_ROWS)):
            print_table(list(some[0]), (list(row.values()) for row in some))


@app.command()
def export(
    db: Db,
    format_: Annotated[
        str | None,
        Option(
            "--format",
            help="jsonl, csv, parquet, turtle, graphml, neo4j (a folder) or coldstart. "
            "By default, what the output's name ends in, or jsonl.",
        ),
    ] = None,
    output: Output = None,
    cutoff: Cutoff = None,
    min_confidence: MinConfidence = 0.0,
    status: Status = None,
    inferred: Inferred = True,
    inverses: Annotated[bool, Option(help="State each fact in both directions.")] = True,
    losers: Losers = False,
) -> None:
    """Write the facts in another format, in a stable order."""
    # This sets standard output to UTF-8.
    with _open(db) as kb, open_output(None):
        kb.export(
            output,
            format_,
            cutoff=cutoff,
            min_confidence=min_confidence,
            status=status,
            inferred=inferred,
            inverses=inverses,
            losers=losers,
        )


@app.command()
def page(
    db: Db,
    entity: Annotated[str | None, Argument(help="Keep to two hops around this entity.")] = None,
    output: Output = None,
    max_entities: Annotated[int, Option(min=1, help="The most entities on the page.")] = 2000,
    cutoff: Annotated[int, Option(min=1, help="The most values for each entity and slot.")] = 50,
) -> None:
    """Write an offline HTML page with search, facts, sentences and a graph."""
    from ..display.kb import render_kb

    refuse_overwriting([db], output)
    with _open(db) as kb:
        html = render_kb(kb, entity, max_entities=max_entities, cutoff=cutoff, title=db.stem)
    with open_output(output) as out:
        out.write(html)


@app.command()
def score(
    queries: Annotated[Path, Argument(help="JSON Lines with `entity`, `slots` and `answers`.")],
    db: Db,
    output: Output = None,
    cutoff: Cutoff = None,
    min_confidence: MinConfidence = 0.0,
    inferred: Inferred = True,
    model: Annotated[str | None, Option(help="Run StringMatch with this pipeline.")] = None,
) -> None:
    """Score the base on queries with known answers: hop 0 and 1, LDC-MAX and LDC-MEAN."""
    from ..display.kb_terminal import print_slot_scores
    from ..scoring.slots import Query

    refuse_overwriting([db, queries], output)
    parsed = list(_read_records(queries, Query.from_dict))
    nlp = None
    if model:
        from ..pipeline.loading import load_pipeline

        nlp = load_pipeline(model)
    with _open(db) as kb:
        limits: dict[str, Any] = {"cutoff": cutoff, "min_confidence": min_confidence}
        scores = kb.score(parsed, inferred=inferred, nlp=nlp, **limits)
    print_slot_scores(scores)
    if output:
        save_json(output, scores)


@app.command()
def remove(ids: Annotated[list[str], Argument(help="The documents' ids.")], db: Db) -> None:
    """Remove documents, and the facts that rest on them alone."""
    with _open(db, write=True) as kb:
        _note(f"Removed {kb.remove(ids)} document(s).")


@app.command()
def merge(entity: Name, into: Name, db: Db) -> None:
    """Make one entity a part of another, now and in later builds."""
    with _open(db, write=True) as kb:
        _note(f"Merged into {kb.merge(entity, into).id!r}.")


@app.command()
def split(
    entity: Name,
    new_name: Annotated[str, Argument(help="What to call the new entity.")],
    db: Db,
    doc: Annotated[list[str] | None, Option(help="Move the mentions in this document.")] = None,
    spelling: Annotated[list[str] | None, Option(help="Move the mentions so spelt.")] = None,
) -> None:
    """Make a new entity of some of an entity's mentions, now and in later builds."""
    with _open(db, write=True) as kb:
        new = kb.split(entity, new_name, documents=doc or (), spellings=spelling or ())
    _note(f"The new entity is {new.id!r}.")


@app.command()
def reject(
    subject: Name,
    slot: str,
    object_: Annotated[str, Argument(metavar="OBJECT", help="A name, an id or a value.")],
    db: Db,
) -> None:
    """Rule out a fact and its inverse, now and in later builds."""
    with _open(db, write=True) as kb:
        fact = kb.reject(subject, slot, object_)
    _note(f"Rejected ({fact.subject.id!r}, {fact.relation!r}, {fact.object.id!r}).")


@app.command()
def edits(
    db: Db,
    undo: Annotated[int | None, Option(help="Withdraw the edit with this number.")] = None,
    load: Annotated[Path | None, Option(help="Add the edits that this command listed.")] = None,
) -> None:
    """List the merges, splits and rejections as JSON Lines."""
    from ..kb.edits import Edit

    with _open(db, write=undo is not None or load is not None) as kb:
        if undo is not None:
            kb.undo(undo)
        if load:
            kb.add_edits(_read_records(load, Edit.from_dict))
        _write_jsonl(kb.edits())
