import pickle
import re
from unicodedata import normalize

import pytest
import spacy
from spacy.tokens import Doc

from spacy_triples import Triple, TriplesError, make_doc
from spacy_triples.mention import get_mentions

TEXT = (
    "Ada Byrne founded Harbor Labs in 2009. She was born in Seattle. Tom Lee, the chief executive "
    "of Acme Corp., married Ann Roe in 1998. The company is based in Nashville, Tennessee."
)
NOTED = TEXT.replace("Seattle.", "Seattle.[1][citation needed]").replace("Roe", "Roe[a]")
BORN = ("She", "per:city_of_birth", "Seattle")
RULE = {"relation": "advises", "tokens": "(?$subject [{ner:PERSON}]+) advises (?$object []+) /\\./"}


def facts(doc):
    return [(t.subject.text, t.relation, t.object.text) for t in doc._.triples]


def everything(doc):
    mentions = [(m.start_char, m.end_char, m.label_, m.kb_id_) for m in get_mentions(doc)]
    return [t.to_dict() for t in doc._.triples], mentions


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("triples")
    return nlp


def test_it_works_on_a_blank_pipeline_and_leaves_its_config_alone(nlp):
    assert {BORN, ("Harbor Labs", "org:founded_by", "Ada Byrne")} <= set(facts(nlp(TEXT)))
    assert list(nlp.config["components"]) == nlp.pipe_names == ["triples"]


@pytest.mark.parametrize("text", [TEXT, NOTED])
def test_it_keeps_a_hosts_entities_and_lets_them_be_merged(stock, text):
    host = stock("en_core_web_sm")
    entities = [(e.text, e.label_) for e in host(text).ents]
    host.add_pipe("triples")
    host.add_pipe("merge_entities")
    doc = Doc(host.vocab).from_bytes(host(text).to_bytes())
    assert BORN in facts(doc)
    assert [(e.text, e.label_) for e in doc.ents] == entities


@pytest.mark.parametrize("text", [TEXT, NOTED])
def test_a_second_run_changes_nothing_and_keeps_the_users_triple(nlp, text):
    doc = nlp.make_doc(text)
    doc._.triples = [Triple(doc[0:1], "mine", doc[1:2], 0.01)]
    once = everything(nlp(doc))
    assert everything(nlp(doc)) == once
    assert ("Ada", "mine", "Byrne") in facts(doc)


def test_batching_and_workers_change_no_fact(nlp):
    texts = [TEXT, "", " \n ", "🙂\0", "It rained.", TEXT[39:]]
    alone = [facts(nlp(text)) for text in texts]
    assert [facts(doc) for doc in nlp.pipe(texts)] == alone
    assert [facts(doc) for doc in nlp.pipe(texts, n_process=2, batch_size=2)] == alone


def test_it_works_from_one_memory_zone_to_the_next():
    nlp = spacy.blank("en")
    nlp.add_pipe("triples")
    sizes = []
    for name in ("Byrne", "Okoro", "Lindqvist"):
        with nlp.memory_zone():
            assert BORN in facts(nlp(TEXT.replace("Byrne", name)))
        sizes.append(len(nlp.vocab.strings))
    assert sizes[1] == sizes[2]


def test_added_rules_and_options_are_saved(tmp_path):
    nlp = spacy.blank("en")
    config = {"schema": {"advises": {}}, "relations": ["advises", "per:place_of_birth"]}
    nlp.add_pipe("triples", config=config).ruler.add_patterns([RULE])
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        found = facts(copy(TEXT + " Tom Lee advises Zorp."))
        assert found == [BORN, ("Tom Lee", "advises", "Zorp")]


def test_users_can_refit_the_ensemble():
    nlp = spacy.blank("en")
    triples = nlp.add_pipe("triples")
    text = "Ann Roe was born in Seattle and married Tom Lee."
    born = ("Ann Roe", "per:city_of_birth", "Seattle")
    assert "per:spouse" in [relation for _, relation, _ in facts(nlp(text))]
    triples.fit(make_doc(nlp, text, [born]) for _ in range(40))
    assert facts(nlp(text)) == [born]


def test_mistakes_are_explained(nlp):
    with pytest.raises(TriplesError, match="no data for the language 'de', only for en, zh"):
        spacy.blank("de").add_pipe("triples")
    with pytest.raises(TriplesError, match="Cannot disable"):
        spacy.blank("en").add_pipe("triples", config={"disable": ["rules"]})
    with pytest.raises(AttributeError, match="its parts are"):
        nlp.get_pipe("triples").rules  # noqa: B018


def test_rules_are_believed_when_the_model_is_left_out():
    nlp = spacy.blank("en")
    assert "joint" not in nlp.add_pipe("triples", config={"disable": ["joint"]}).active
    doc = nlp(TEXT)
    assert BORN in facts(doc)
    assert all(triple.score == max(triple.sources.values()) for triple in doc._.triples)


@pytest.mark.parametrize("mark", ["[1]", "[12][13]", "[citation needed]"])
def test_footnote_marks_change_no_fact(nlp, root, mark):
    lines = (root / "tests/rules/english.txt").read_text("utf8").splitlines()
    texts = [line for line in lines if line[:1].isupper()]
    noted = [re.sub(r"(?<=\w{4}[.,])(?= |$)", mark, text) for text in texts]
    assert sum(mark in text for text in noted) > 100
    assert list(map(facts, nlp.pipe(noted))) == list(map(facts, nlp.pipe(texts)))


def test_a_lifespan_is_two_dates(nlp):
    doc = nlp("Helen Marsh (1902–1988) sailed in 1960–61.")
    dates = {t.relation: t.object._.mention_value for t in doc._.triples}
    assert dates == {"per:date_of_birth": "1902", "per:date_of_death": "1988"}
    assert "1960–61" in [token.text for token in doc]


def test_a_users_empty_spans_stay_where_they_are(nlp):
    doc = nlp.make_doc("Ada Byrne was born in Seattle.[1] It rained.")
    doc.spans["own"] = [doc[i:i] for i in (0, 2, 7, len(doc))]
    before = [(span.start_char, len(span)) for span in doc.spans["own"]]
    assert facts(nlp(doc)) == [("Ada Byrne", "per:city_of_birth", "Seattle")]
    assert [(span.start_char, len(span)) for span in doc.spans["own"]] == before


def test_tokens_can_be_left_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("triples", config={"split_tokens": False})
    doc = nlp("Ada Byrne was born in Seattle.[1]")
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(doc.text)]
    [born] = doc._.triples
    assert (born.object.text, born.object._.entity_name) == ("Seattle.[1", "Seattle")


@pytest.mark.parametrize("in_text", ["NFC", "NFD"])
@pytest.mark.parametrize("in_files", ["NFC", "NFD"])
def test_accents_match_however_they_are_saved(in_text, in_files):
    nlp = spacy.blank("en")
    triples = nlp.add_pipe("triples", config={"disable": ["joint"]})
    triples.gazetteer.add_names("DISH", [normalize(in_files, "crème brûlée")])
    rule = "(?$subject [{ner:CITY}]+) /flamb(é|és)/ café (?$object [{ner:DISH}]+)"
    triples.ruler.add_patterns([{"relation": "serves", "tokens": normalize(in_files, rule)}])
    [found] = nlp(normalize(in_text, "In São Paulo flambés café crème brûlée."))._.triples
    assert (len(found.subject), len(found.object)) == (2, 2)
