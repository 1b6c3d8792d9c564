import json
from itertools import product
from pathlib import Path

import pytest
import spacy

from spacy_triples.pipeline.joint import JointExtractor
from spacy_triples.training.augment import NameSwap

DRUGS, AILMENTS = ("Aspirin", "Ibuprofen", "Codeine", "Zinc"), ("fever", "migraine", "nausea")


@pytest.fixture(autouse=True)
def corpus(cli):
    records = [
        {"text": f"{drug} {verb} {ailment}.", "triple_list": [[drug, f"drug:{verb}", ailment]]}
        for drug, verb, ailment in product(DRUGS, ("treats", "causes"), AILMENTS)
    ]
    Path("drugs.json").write_text(json.dumps(records))


def test_own_relations_beside_the_shipped_ones(cli):
    Path("schema.json").write_text('{"drug:treats": {"single": false}}')
    options = "--with-shipped", "--schema", "schema.json", "--epochs", 20
    status, out, _ = cli("train", "drugs.json", "--output", "model", *options)
    assert status == 0 and "drug:treats" in out

    nlp = spacy.load("model")
    doc = nlp("Quinine treats malaria. Ada Byrne was born in Seattle.")
    assert {(t.subject.text, t.relation, t.object.text) for t in doc._.triples} >= {
        ("Quinine", "drug:treats", "malaria"),
        ("Ada Byrne", "per:city_of_birth", "Seattle"),
    }
    assert f"threshold {nlp.get_pipe('triples_joint').threshold}," in out
    assert nlp.config["paths"]["train"] is None and not list(Path("model").rglob("*.spacy"))


@pytest.mark.parametrize("options", [[], ["--dev", "dev.json"]])
def test_every_text_is_learnt_but_those_of_a_dev_file(cli, monkeypatch, options):
    record = {"text": "Tea treats gout.", "triple_list": [["Tea", "drug:treats", "gout"]]}
    Path("dev.json").write_text(json.dumps([record]))
    learnt = set()

    def update(self, examples, *, losses, **_):
        learnt.update(example.reference.text for example in examples)
        losses[self.name] = 0.0

    monkeypatch.setattr(JointExtractor, "update", update)
    monkeypatch.setattr(NameSwap, "__call__", lambda self, nlp, example: [example])
    assert cli("train", "drugs.json", "-o", "model", "--epochs", 3, *options)[0] == 0
    assert learnt == {record["text"] for record in json.loads(Path("drugs.json").read_text())}


@pytest.mark.parametrize(
    "options, message",
    [
        (["-o", "drugs.json"], "must be a folder"),
        (["-o", "."], "holds other files"),
        (["-o", "model", "--schema", "drugs.json"], "drugs.json"),
        (["-o", "model", "--lang", "de"], "encoder"),
    ],
)
def test_faults_are_reported_before_training(cli, options, message):
    status, _, _ = cli("train", "drugs.json", *options)
    assert message in status
