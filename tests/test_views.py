import numpy
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_triples.characters import fold, reads_characters
from spacy_triples.mention import set_mentions
from spacy_triples.sentences import set_sentences
from spacy_triples.triple import Triple, add_triples
from spacy_triples.views import character_view, plain_view, project

WORDS = ["鐵凝於", "１９５７年", "出生", "。", "她", "寫作", "。"]
PARSE = {
    "heads": [2, 2, 2, 2, 5, 5, 5],
    "deps": ["nsubj", "nmod:tmod", "ROOT", "punct", "nsubj", "ROOT", "punct"],
    "tags": ["NR", "NT", "VV", "PU", "PN", "VV", "PU"],
}


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("zh")


@pytest.fixture(scope="module")
def english():
    return spacy.blank("en")


def segmented(nlp, **annotations):
    return Doc(nlp.vocab, WORDS, [False] * len(WORDS), **annotations)


def annotated_view(doc):
    view = character_view(doc)
    name, date = view.char_span(0, 2, "PERSON", "per:铁凝"), view.char_span(3, 8, "DATE")
    name._.entity_name, date._.mention_value = "铁凝", "1957"
    set_mentions(view, [name, date, view.char_span(3, 7, "NUMBER")])
    add_triples(view, [Triple(name, "per:date_of_birth", date)], "ruler")
    return view


def test_only_a_language_with_a_table_is_folded():
    assert reads_characters("zh") and not reads_characters("en")
    assert fold("臺灣（Ａ１）", "zh") == "台湾(A1)" and fold("臺灣", "en") == "臺灣"


@given(st.lists(st.tuples(st.text("臺湾於，１a \n　", min_size=1, max_size=3), st.booleans())))
def test_the_view_keeps_offsets(nlp, tokens):
    doc = Doc(nlp.vocab, [word for word, _ in tokens], [space for _, space in tokens])
    view = character_view(doc)
    assert view.text == fold(doc.text, "zh") == fold(view.text, "zh")
    assert len(view.text) == len(doc.text) and all(len(token) == 1 for token in view)


def test_the_last_character_stands_for_its_word(nlp):
    view = character_view(segmented(nlp, **PARSE))
    subject = view[2]
    assert (subject.lemma_, subject.dep_, subject.head.lemma_) == ("铁凝于", "nsubj", "出生")
    assert view[0].head == subject
    assert [sent.text for sent in view.sents] == ["铁凝于1957年出生。", "她写作。"]


@pytest.mark.parametrize("annotations", [PARSE, {}])
def test_projection_splits_only_where_it_must_and_keeps_the_rest(nlp, annotations):
    doc = segmented(nlp, ents=["B-DATE", "I-DATE", *"OOOOO"], **annotations)
    set_sentences(doc)
    doc.spans["own"] = [doc[5:6]]
    doc.tensor = numpy.arange(7, dtype="float32")[:, None]
    columns = ["HEAD", "DEP", "LEMMA", "TAG", "SENT_START", "ENT_IOB"]
    before = character_view(doc).to_array(columns)
    project(annotated_view(doc), doc)
    assert [token.text for token in doc] == ["鐵凝", "於", *WORDS[1:]]
    (triple,) = doc._.triples
    assert (triple.subject.text, triple.subject._.entity_name) == ("鐵凝", "鐵凝")
    assert (triple.object.text, triple.object._.mention_value) == ("１９５７年", "1957")
    assert [m.label_ for m in doc.spans["mentions"]] == ["PERSON", "DATE"]
    assert [ent.text for ent in doc.ents] == ["鐵凝於１９５７年"]
    assert doc.spans["own"][0].text == "寫作" and len(list(doc.sents)) == 2
    assert doc.tensor[:, 0].tolist() == [0, 0, 1, 2, 3, 4, 5, 6]
    assert character_view(doc).to_array(columns).tolist() == before.tolist()


def test_without_splitting_arguments_widen(nlp):
    doc = segmented(nlp, **PARSE)
    project(annotated_view(doc), doc, split_tokens=False)
    assert [token.text for token in doc] == WORDS
    (triple,) = doc._.triples
    assert (triple.subject.text, triple.subject._.entity_name) == ("鐵凝於", "鐵凝")


@given(
    st.lists(st.sampled_from(["Cork", ".", ",", " ", "\n", "[1]", "[a]", "1867–1934", ")", "["]))
)
def test_a_plain_view_keeps_offsets_and_hides_only_footnotes(english, parts):
    doc = english("".join(parts))
    view = plain_view(doc, english.make_doc)
    assert len(view.text) == len(doc.text)
    assert all(ours in (theirs, " ") for ours, theirs in zip(view.text, doc.text))
    assert {token.idx for token in doc} <= {token.idx for token in view}
    assert view.text.count("Cork") == parts.count("Cork")


def test_the_users_triples_stay(nlp):
    doc = segmented(nlp)
    doc._.triples = [Triple(doc[4:5], "does", doc[5:6])]
    for _ in range(2):
        project(annotated_view(doc), doc)
    assert [t.relation for t in doc._.triples] == ["per:date_of_birth", "does"]
