import pytest

from spacy_triples.errors import InputError
from spacy_triples.formats.name_lists import read_aliases
from spacy_triples.formats.schemas import read_schema


@pytest.mark.parametrize("text", ['\ufeff{"a": {},\r\n"b": {}}', '{"a": {}}\n{"b": {}}\n'])
def test_a_schema_is_one_object_or_several(tmp_path, text):
    (path := tmp_path / "schema.json").write_text(text, "utf8")
    assert read_schema(path) == {"a": {}, "b": {}}


@pytest.mark.parametrize("text", ["", '["a"]', '{"a": {"single": "once"}}', '{"a": {},}'])
def test_a_bad_schema_names_its_file(tmp_path, text):
    (path := tmp_path / "schema.json").write_text(text)
    with pytest.raises(InputError, match=r"schema\.json"):
        read_schema(path)


def test_a_decimal_comma_is_read_unless_it_may_mark_thousands(tmp_path):
    path = tmp_path / "aliases.csv"
    path.write_text("alias;id;prior\na;1;0,75\nb;2;0,125\nc;3;12,5\n")
    assert [alias.prior for alias in read_aliases(path)] == [0.75, 0.125, 12.5]
    path.write_text("alias;id;prior\na;1;1,250\n")
    with pytest.raises(InputError, match=r":2: the prior must be a number, got '1,250'"):
        list(read_aliases(path))
