import json
import subprocess
import sys

import pytest
import spacy

from spacy_triples.cli import main

TEXTS = {
    "a.txt": "Ada Byrne founded Harbor Labs Inc. She was born in Nashville.",
    "b.txt": "Tom Reyes works for Harbor Labs. Tom Reyes married zed quill.",
    "c.txt": "Mia Chen works for HL Holdings Ltd.",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    nlp = spacy.blank("en")
    nlp.add_pipe("triples_gazetteer", config={"builtin": True})
    for name in ("triples_coref", "triples_linker"):
        nlp.add_pipe(name)
    nlp.add_pipe("triples_ruler", config={"builtin": True})
    path = tmp_path_factory.mktemp("model")
    nlp.to_disk(path)
    return path


def test_reading_a_base_does_not_import_spacy(model, cli, tmp_path):
    (tmp_path / "a.txt").write_text(TEXTS["a.txt"])
    assert cli("kb", "build", "a.txt", "--model", model, "--db", "kb.duckdb")[0] == 0
    for arguments in (["query", "Ada Byrne"], ["export"], ["page"], ["sql", "from entity"]):
        command = [sys.executable, "-Ximporttime", "-m", "spacy_triples", "kb", *arguments]
        done = subprocess.run([*command, "--db", "kb.duckdb"], capture_output=True, check=True)
        assert b"Nashville" in done.stdout and b"spacy.language" not in done.stderr


def test_a_users_day(model, tmp_path, capsys, caplog, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "news" / name).write_text(text)
    (tmp_path / "news" / "bad.txt").write_bytes(b"\xff\xfe\xe9")

    def kb(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(["kb", *arguments, "--db", "kb.duckdb"])
        assert stop.value.code == status
        return capsys.readouterr()

    def records(*arguments):
        return [json.loads(line) for line in kb(*arguments).out.splitlines()]

    kb("query", "Ada", status="Error: kb.duckdb: there is no knowledge base here")
    assert "3 added" in kb("build", "news", "--model", str(model), status=1).err
    assert "bad.txt" in caplog.text
    (tmp_path / "news" / "bad.txt").unlink()
    assert "0 added, 0 replaced, 3 unchanged" in kb("build", "news", "--model", str(model)).err

    hops = records("query", "Harbor Labs", "org:founded_by", "per:stateorprovince_of_birth")
    assert [(r["hop"], r["object"]["name"]) for r in hops] == [(0, "Ada Byrne"), (1, "Tennessee")]
    assert hops[1]["evidence"][0]["sentence"] == "She was born in Nashville."
    # No recogniser finds this name.
    assert records("query", "zed quill", "per:spouse")[0]["object"]["name"] == "Tom Reyes"

    kb("merge", "HL Holdings", "Harbor Labs")
    kb("reject", "Tom Reyes", "per:employee_or_member_of", "Harbor Labs")
    staff = [r["object"]["name"] for r in records("query", "Harbor Labs", "employees_or_members")]
    assert "Mia Chen" in staff and "Tom Reyes" not in staff
    kb("split", "Harbor Labs", "HL", "--doc", "news/c.txt")
    assert [edit["action"] for edit in records("edits", "--undo", "2")] == ["merge", "split"]

    query = {"entity": "Ada Byrne", "slots": ["per:city_of_birth"], "answers": ["Nashville"]}
    (tmp_path / "q.jsonl").write_text(json.dumps(query))
    assert "LDC-MEAN macro" in kb("score", "q.jsonl", "-o", "scores.json").out
    assert json.loads((tmp_path / "scores.json").read_text())["ldc_max"]["micro"]["all"]["f"] == 1

    assert kb("export", "--format", "csv").out.startswith("subject_id,")
    assert "Ada Byrne" in kb("page").out
    kb("remove", "news/c.txt")
    assert records("sql", "SELECT count(*) AS n FROM document") == [{"n": 2}]

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "(inferred)" in kb("query", "Ada Byrne").out
    assert "news/a.txt" in kb("sql", "SELECT id FROM document").out
