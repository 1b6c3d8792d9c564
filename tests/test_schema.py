import pytest

from spacy_triples import TriplesError
from spacy_triples.schema import KBP, Schema


def test_a_family_resolves_by_the_objects_type():
    assert len(KBP) == 41
    assert KBP.resolve("per:place_of_birth", "PERSON", "COUNTRY") == "per:country_of_birth"
    assert KBP.resolve("per:place_of_birth", "PERSON", "DATE") is None
    assert KBP.resolve("likes", "PERSON", "DATE") == "likes"


def test_inverses_follow_the_objects_type():
    assert KBP["org:founded_by"].inverse_for("PERSON") == "per:organizations_founded"
    assert KBP["org:parents"].inverse_for("COUNTRY") == "gpe:subsidiaries"


def test_own_relations_stand_beside_ours_and_round_trip():
    schema = KBP.extended({"treats": {"subjects": "DRUG", "objects": ["DISEASE"]}})
    assert schema.resolve("treats", "PERSON", "DISEASE") is None
    assert Schema().extended(schema.to_dict()) == schema
    with pytest.raises(TriplesError, match="takes the keys"):
        KBP.extended({"treats": {"subject": "DRUG"}})


def test_a_quoted_false_is_false():
    schema = KBP.extended({"a": {"single": "False"}, "b": {"single": "true"}})
    assert (schema["a"].single, schema["b"].single) == (False, True)


@pytest.mark.parametrize(
    "entry", [{"single": "once"}, {"subjects": 5}, {"objects": [["DRUG"]]}, {"inverse": True}]
)
def test_a_value_of_the_wrong_type_is_refused(entry):
    with pytest.raises(TriplesError, match=f"'treats': {next(iter(entry))} must be"):
        KBP.extended({"treats": entry})
