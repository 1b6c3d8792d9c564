import pickle

import pytest
import spacy
import torch
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_triples import TriplesError, make_doc
from spacy_triples.networks.joint.export import compile_network, restore_network
from spacy_triples.networks.joint.pretrained import load_pretrained

ADA, BOB, ACME, LAB = ("Ada", "PER"), ("Bob", "PER"), ("Acme", "ORG"), ("Zed\nLabs", "ORG")
GOLD = {
    "Ada founded and runs Acme.": [(ADA, "founded", ACME), (ADA, "runs", ACME)],
    "Bob founded Zed\nLabs.": [(BOB, "founded", LAB)],
    "Bob met Ada.": [(ADA, "knows", BOB)],
    "Ada visited Acme.": [],
}
PIECES = "[PAD] [UNK] [CLS] [SEP] . ada bob acme zed lab ##s founded and runs met visited"


def found(doc):
    return {(t.subject.text, t.relation, t.object.text) for t in doc._.triples}


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    from tokenizers import BertWordPieceTokenizer

    fix_random_seed(0)
    vocab = {piece: i for i, piece in enumerate(PIECES.split())}
    size = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    model = transformers.BertModel(
        transformers.BertConfig(vocab_size=len(vocab), num_hidden_layers=2, **size)
    )
    model.save_pretrained(folder := tmp_path_factory.mktemp("bert"))
    BertWordPieceTokenizer(vocab).save(str(folder / "tokenizer.json"))
    return str(folder), model.eval()


@pytest.fixture(scope="module")
def trained(tiny_bert):
    nlp = spacy.blank("en")
    model = {"encoder": tiny_bert[0], "adversarial": 0.02, "int8": True}
    config = {"model": model, "schema": {"knows": {"inverse": "knows"}}}
    nlp.add_pipe("triples_joint", config=config)
    examples = [
        Example(nlp.make_doc(text), make_doc(nlp, text, triples, mentions=named))
        for text, triples in GOLD.items()
        for named in [[m for m in (ADA, BOB, ACME, LAB) if m[0] in text]]
    ]
    nlp.initialize(lambda: examples)
    assert not nlp("Ada founded Acme.")._.triples  # compiles weights that must not be kept
    optimizer = Adam(0.002)
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    return nlp


def test_our_bert_computes_what_hugging_faces_does(tiny_bert):
    folder, theirs = tiny_bert
    _, ours = load_pretrained(folder)
    ids, mask = torch.tensor([[2, 5, 9, 10, 3, 0]]), torch.tensor([[True] * 5 + [False]])
    states = ours.eval()(theirs.embeddings.word_embeddings(ids), mask)
    assert torch.allclose(states[:, :5], theirs(ids, mask).last_hidden_state[:, :5], atol=1e-4)


def test_it_learns_overlapping_and_symmetric_relations(trained):
    one, wrapped, symmetric, none = map(found, trained.pipe(GOLD))
    assert one == {("Ada", "founded", "Acme"), ("Ada", "runs", "Acme")}
    assert wrapped == {("Bob", "founded", "Zed\nLabs")}
    assert symmetric == {("Bob", "knows", "Ada")}
    assert none == set()


def test_it_survives_saving_and_pickling_without_its_encoders_folder(trained, tmp_path):
    trained.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.triples_joint.model.encoder": "gone"})
    for copy in (loaded, pickle.loads(pickle.dumps(trained))):
        assert list(map(found, copy.pipe(GOLD))) == list(map(found, trained.pipe(GOLD)))


def test_the_int8_form_agrees_and_gives_its_weights_back(trained):
    shim = trained.get_pipe("triples_joint").model.shims[0]
    nlp = spacy.blank("en")
    compiled = compile_network(shim.module, shim.table, shim.labels)
    nlp.add_pipe("triples_joint_int8", config={"builtin": False}).from_bytes(compiled.to_bytes())
    for text in list(GOLD)[:2]:
        assert found(nlp(text)) == found(trained(text))
    restored = restore_network(compiled, shim.labels).state_dict()
    for name, weights in shim.module.state_dict().items():
        is_new = name.startswith(("tagger", "pairs.types", "pairs.output"))
        assert torch.allclose(restored[name], weights, atol=weights.abs().max() / 100) != is_new


def test_float32_gives_the_same_triples(trained, tmp_path):
    trained.to_disk(tmp_path)
    exact = spacy.load(tmp_path, config={"components.triples_joint.model.int8": False})
    assert list(map(found, exact.pipe(GOLD))) == list(map(found, trained.pipe(GOLD)))


def test_faults_are_named(trained, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("triples_joint", config={"model": {"encoder": str(tmp_path)}})
    empty = Example(nlp.make_doc("Ada"), nlp.make_doc("Ada"))
    new = Example(nlp.make_doc("Ada Bob"), make_doc(nlp, "Ada Bob", [(ADA, "hired", BOB)]))
    with pytest.raises(TriplesError, match="untrained"):
        nlp("Ada founded Acme.")
    with pytest.raises(TriplesError, match="no triples"):
        nlp.initialize(lambda: [empty])
    with pytest.raises(TriplesError, match="encoder .* cannot be loaded"):
        nlp.initialize(lambda: [new])
    with pytest.raises(TriplesError, match="hired"):
        trained.update([new])
    with pytest.raises(TriplesError, match="between 0 and 1"):
        nlp.add_pipe("triples_joint_int8", config={"skim": 2})
    with pytest.raises(TriplesError, match="'de'"):
        spacy.blank("de").add_pipe("triples_joint_int8")
