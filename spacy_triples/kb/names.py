"""The keys and ids by which names and places are looked up."""

from collections.abc import Iterator, Mapping

from ..mentions.identity import entity_id, fold_name
from ..mentions.places import Place, load_places

# The type of an alternate name, which is a string and not the entity that it names.
NAME = "NAME"


def search_key(name: str, lang: str) -> str | None:
    """What stays of a name whatever its case, accents, script, spacing and legal form."""
    return fold_name(name, lang) or None


def ids_for_name(name: str, lang: str) -> list[str]:
    """The ids that a name might get as a mention, such as that of 北京 for Beijing."""
    return [entity_id(name, "PERSON", lang), *(p.id for p in load_places(lang).find(name)[:1])]


def describe_places(entity_ids: Mapping[str, str]) -> Iterator[tuple[str | None, ...]]:
    """Rows for some places and for those around them, given the entity id of each GeoNames id."""
    if not entity_ids:
        return
    places = load_places("en")

    def is_container(place: Place) -> bool:
        # Text calls England a country, where GeoNames has a region.
        meaning = places.look_up(place.name)
        return not (meaning and meaning.places[0] == place and meaning.label != place.label)

    found = {place for id_ in entity_ids if (place := places.get(id_))}
    found |= {places[id_] for p in found for id_ in (p.region, p.country) if id_}
    for p in sorted(found):
        region = p.region if p.region and is_container(places[p.region]) else None
        id_, *around = (i and entity_ids.get(i, i) for i in (p.id, region, p.country))
        yield id_, p.name, search_key(p.name, "en"), p.label, *around
