"""The facts in other formats. Each is written a row at a time, in the order of the ids."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

from ..errors import TriplesError
from ..formats.table import csv_cell
from .answers import Selection, read_answers
from .coldstart import write_coldstart
from .store import Store, literal, replacing

# A fact's own columns, with their types in GraphML and Neo4j.
_PROPERTIES = {
    "confidence": "double",
    "support": "int",
    **dict.fromkeys(("status", "title", "percent"), "string"),
    **dict.fromkeys(("inverse", "inferred"), "boolean"),
    **dict.fromkeys(("verdict", "doc", "sentence"), "string"),
}
_COLUMNS = (
    *("subject_id", "subject", "subject_label", "relation", "object_id", "object", "object_label"),
    *_PROPERTIES,
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_IRI = "urn:spacy-triples:"
_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "fact": f"{_IRI}fact:",
}
_XSD_DATES = {4: "gYear", 7: "gYearMonth", 10: "date"}


def _best_evidence(selection: Selection) -> tuple[str, dict[str, Any]]:
    return replace(selection, sentences=1).sql()


def _facts(store: Store, selection: Selection) -> Iterator[dict[str, Any]]:
    return store.records(*_best_evidence(selection))


def _nodes(store: Store, selection: Selection) -> Iterator[dict[str, Any]]:
    """The entities and values that the selected facts join."""
    sql, parameters = _best_evidence(selection)
    ends = f"SELECT unnest([subject_entity, object_entity]) FROM ({sql})"
    nodes = f"SELECT id, name, label, is_value FROM entity WHERE entity IN ({ends}) ORDER BY entity"
    return store.records(nodes, parameters)


def _plain(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


def _write_rows(out: TextIO, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows([csv_cell(_plain(value)) for value in row] for row in rows)


def write_jsonl(store: Store, selection: Selection, out: TextIO) -> None:
    for answer in read_answers(store, *selection.sql()):
        out.write(json.dumps(answer.to_dict(), ensure_ascii=False) + "\n")


def write_csv(store: Store, selection: Selection, out: TextIO) -> None:
    _write_rows(out, _COLUMNS, (map(fact.get, _COLUMNS) for fact in _facts(store, selection)))


def write_graphml(store: Store, selection: Selection, out: TextIO) -> None:
    def element(tag: str, row: dict[str, Any], keys: Iterable[str], **attributes: str) -> None:
        opening = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
        data = (
            f'<data key="{key}">{escape(str(_plain(row[key])))}</data>'
            for key in keys
            if row[key] is not None
        )
        out.write(_NOT_XML.sub("\ufffd", f"<{tag}{opening}>{''.join(data)}</{tag}>\n"))

    node_keys, edge_keys = {"name": "string", "label": "string"}, {"relation": "string"}
    edge_keys |= _PROPERTIES
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    out.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    for owner, keys in (("node", node_keys), ("edge", edge_keys)):
        for key, kind in keys.items():
            out.write(f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n')
    out.write('<graph edgedefault="directed">\n')
    for node in _nodes(store, selection):
        element("node", node, node_keys, id=node["id"])
    for fact in _facts(store, selection):
        element("edge", fact, edge_keys, source=fact["subject_id"], target=fact["object_id"])
    out.write("</graph>\n</graphml>\n")


def _iri(kind: str, name: str) -> str:
    return f"<{_IRI}{kind}:{quote(name, safe=':')}>"


def _literal(value: Any) -> str:
    # Turtle reads JSON's strings, numbers and booleans.
    return json.dumps(value, ensure_ascii=False)


def _object_term(fact: dict[str, Any]) -> str:
    name = fact["object"]
    if not fact["is_value"]:
        return _iri("entity", fact["object_id"])
    if fact["object_label"] == "DATE" and re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", name):
        return f"{_literal(name)}^^xsd:{_XSD_DATES[len(name)]}"
    is_number = fact["object_label"] == "NUMBER" and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", name)
    return name if is_number else _literal(name)


def write_turtle(store: Store, selection: Selection, out: TextIO) -> None:
    """Every fact is described as an rdf:Statement. Only those that hold now are also asserted."""
    out.writelines(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in _PREFIXES.items())
    for node in _nodes(store, selection):
        if not node["is_value"]:
            kind = _iri("type", node["label"] or "ENTITY")
            name = _literal(node["name"])
            out.write(f"{_iri('entity', node['id'])} a {kind} ; rdfs:label {name} .\n")
    for fact in _facts(store, selection):
        s, p = _iri("entity", fact["subject_id"]), _iri("relation", fact["relation"])
        o = _object_term(fact)
        if (fact["status"], fact["verdict"]) == ("current", "accepted"):
            out.write(f"{s} {p} {o} .\n")
        details = (f"fact:{k} {_literal(fact[k])}" for k in _PROPERTIES if fact[k] is not None)
        out.write(f"[] a rdf:Statement ; rdf:subject {s} ; rdf:predicate {p} ; rdf:object {o} ;\n")
        out.write(f"    {' ; '.join(details)} .\n")


def write_parquet(store: Store, selection: Selection, path: Path) -> None:
    sql, parameters = _best_evidence(selection)
    with replacing(path) as draft:
        rows = f"SELECT {', '.join(_COLUMNS)} FROM ({sql})"
        store.execute(f"COPY ({rows}) TO {literal(draft.absolute())} (FORMAT parquet)", parameters)


def write_neo4j(store: Store, selection: Selection, folder: Path) -> None:
    def on_one_line(*values: Any) -> list[Any]:
        return [" ".join(v.split()) if isinstance(v, str) else v for v in values]

    with _open(folder / "nodes.csv") as out:
        nodes = _nodes(store, selection)
        rows = (on_one_line(n["id"], n["name"], n["label"] or "ENTITY") for n in nodes)
        _write_rows(out, ("id:ID", "name", ":LABEL"), rows)
    with _open(folder / "relationships.csv") as out:
        header = (":START_ID", ":END_ID", ":TYPE", *map(":".join, _PROPERTIES.items()))
        columns = ("subject_id", "object_id", "relation", *_PROPERTIES)
        facts = _facts(store, selection)
        _write_rows(out, header, (on_one_line(*map(fact.get, columns)) for fact in facts))


_STREAMS: dict[str, Callable[[Store, Selection, TextIO], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "turtle": write_turtle,
    "graphml": write_graphml,
    "coldstart": write_coldstart,
}
_FILES = {"parquet": write_parquet, "neo4j": write_neo4j}
_OTHER_NAMES = {"rdf": "turtle", "ttl": "turtle", "tac": "coldstart", "cold-start": "coldstart"}


@contextmanager
def _open(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is complete."""
    if path is None:
        yield sys.stdout
    else:
        with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as out:
            yield out


def export(store: Store, selection: Selection, path: Path | None, format: str | None) -> None:
    name = (format or (path.suffix[1:] if path else "jsonl")).lower()
    name = _OTHER_NAMES.get(name, name)
    if name in _STREAMS:
        # Excel takes a CSV file for UTF-8 only if it begins with a byte order mark.
        with _open(path, "utf-8-sig" if name == "csv" else "utf-8") as out:
            _STREAMS[name](store, selection, out)
    elif name not in _FILES:
        raise TriplesError(f"The format is one of {', '.join([*_STREAMS, *_FILES])}, not {name!r}")
    elif path is None:
        raise TriplesError(f"The format {name} needs an output path")
    else:
        _FILES[name](store, selection, path)
