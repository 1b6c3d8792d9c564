"""Relations with their argument types, inverses and number of values."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import asdict, dataclass, fields
from difflib import get_close_matches
from typing import Any

from .errors import TriplesError

PERSON = ("PERSON",)
ORGANIZATION = ("ORGANIZATION",)
# A place that no gazetteer knows is most often a town.
CITY = ("CITY", "LOCATION", "GPE")
STATE = ("STATE_OR_PROVINCE",)
COUNTRY = ("COUNTRY",)
PLACE = CITY + STATE + COUNTRY

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Relation:
    """One relation. Empty `subjects` or `objects` allow any mention type.

    `inverse` may hold `{type}`, which stands for per, org or gpe by the object's type. An
    extractor may say `family` and let the object's type pick the relation, as with
    "per:place_of_birth". `implies_inverse` is a relation that then also holds from object to
    subject. A `sensitive` relation is believed only when a rule finds it in explicit wording.
    """

    name: str
    subjects: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    inverse: str | None = None
    single: bool = False
    family: str | None = None
    implies_inverse: str | None = None
    sensitive: bool = False

    def allows(self, subject_label: str, object_label: str) -> bool:
        return (not self.subjects or subject_label in self.subjects) and (
            not self.objects or object_label in self.objects
        )

    def inverse_for(self, object_label: str) -> str | None:
        kind = {"PERSON": "per", "ORGANIZATION": "org"}.get(object_label, "gpe")
        return self.inverse and self.inverse.replace("{type}", kind)


class Schema(Mapping[str, Relation]):
    """Relations by name. A relation that it does not list takes any arguments."""

    def __init__(self, relations: Iterable[Relation] = ()) -> None:
        self._relations = {relation.name: relation for relation in relations}
        self.families: dict[str, list[Relation]] = {}
        for relation in self._relations.values():
            if relation.family:
                self.families.setdefault(relation.family, []).append(relation)

    def __getitem__(self, name: str) -> Relation:
        return self._relations[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._relations)

    def __len__(self) -> int:
        return len(self._relations)

    def resolve(self, name: str, subject_label: str, object_label: str) -> str | None:
        """The relation that `name` means between these types, or None if they cannot hold it."""
        for relation in self.families.get(name) or [self.get(name) or Relation(name)]:
            if relation.allows(subject_label, object_label):
                return relation.name
        return None

    def select(self, names: Iterable[str]) -> frozenset[str]:
        """The relations that `names` stand for, with families spelt out."""
        selected: set[str] = set()
        for name in names:
            if name not in self and name not in self.families:
                close = get_close_matches(name, [*self, *self.families], 1)
                hint = f"Did you mean {close[0]!r}?" if close else "Add it with the `schema` option"
                raise TriplesError(f"The schema has no relation {name!r}. {hint}")
            selected.update(r.name for r in self.families.get(name) or [self[name]])
        return frozenset(selected)

    def extended(self, entries: Mapping[str, Mapping[str, Any]] | None) -> "Schema":
        """This schema plus relations given as data, `{name: {"subjects": [...], ...}}`."""
        added = (_parse_relation(name, entry) for name, entry in (entries or {}).items())
        return Schema([*self.values(), *added])

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """The data that `extended` reads."""
        return {
            name: {key: value for key, value in asdict(relation).items() if key != "name"}
            for name, relation in self.items()
        }


def _parse_relation(name: str, entry: Mapping[str, Any]) -> Relation:
    defaults = {field.name: field.default for field in fields(Relation)[1:]}
    if not isinstance(entry, Mapping) or not set(entry) <= set(defaults):
        keys = ", ".join(defaults)
        raise TriplesError(f"Relation {name!r} takes the keys {keys}; got {entry!r:.200}")
    values: dict[str, Any] = {}
    for key, value in entry.items():
        if value is None:
            continue
        items = value if isinstance(value, list | tuple | Set) else [value]
        if isinstance(defaults[key], bool) and str(value).lower() in _TRUTH:
            values[key] = _TRUTH[str(value).lower()]
        elif defaults[key] == () and all(isinstance(item, str) for item in items):
            values[key] = tuple(item.strip() for item in items)
        elif defaults[key] is None and isinstance(value, str):
            values[key] = value.strip() or None
        else:
            expected = {False: "true or false", (): "a list of mention types", None: "a name"}
            raise TriplesError(
                f"Relation {name!r}: {key} must be {expected[defaults[key]]}, got {value!r:.60}"
            )
    return Relation(name, **values)


def _kbp_slots() -> Iterator[Relation]:
    for one, many, place in (
        ("city", "cities", CITY),
        ("stateorprovince", "statesorprovinces", STATE),
        ("country", "countries", COUNTRY),
    ):
        for event in ("birth", "death"):
            inverse, family = f"gpe:{event}s_in_{one}", f"per:place_of_{event}"
            yield Relation(f"per:{one}_of_{event}", PERSON, place, inverse, True, family)
        inverse, family = f"gpe:residents_of_{one}", "per:places_of_residence"
        yield Relation(f"per:{many}_of_residence", PERSON, place, inverse, False, family)
        seats = (*place, "NATIONALITY") if place is COUNTRY else place
        inverse, family = f"gpe:headquarters_in_{one}", "org:place_of_headquarters"
        yield Relation(f"org:{one}_of_headquarters", ORGANIZATION, seats, inverse, True, family)

    yield Relation("per:age", PERSON, ("NUMBER", "DURATION"), single=True)
    yield Relation("per:alternate_names", PERSON, ("PERSON", "MISC"))
    yield Relation("per:cause_of_death", PERSON, ("CAUSE_OF_DEATH",), single=True, sensitive=True)
    yield Relation("per:charges", PERSON, ("CRIMINAL_CHARGE",), sensitive=True)
    yield Relation("per:date_of_birth", PERSON, ("DATE",), single=True)
    yield Relation("per:date_of_death", PERSON, ("DATE",), single=True)
    yield Relation("per:origin", PERSON, ("NATIONALITY", "DEMONYM", "COUNTRY"))
    yield Relation("per:religion", PERSON, ("RELIGION",), single=True, sensitive=True)
    yield Relation("per:title", PERSON, ("TITLE", "MODIFIER"))
    yield Relation("per:children", PERSON, PERSON, "per:parents")
    yield Relation("per:parents", PERSON, PERSON, "per:children")
    for name in ("per:siblings", "per:spouse", "per:other_family"):
        yield Relation(name, PERSON, PERSON, name)
    body = ORGANIZATION + PLACE
    yield Relation("per:employee_or_member_of", PERSON, body, "{type}:employees_or_members")
    yield Relation("per:schools_attended", PERSON, ORGANIZATION, "org:students")

    org = ORGANIZATION
    yield Relation("org:alternate_names", org, ("ORGANIZATION", "MISC"))
    yield Relation("org:date_founded", org, ("DATE",), single=True)
    yield Relation("org:date_dissolved", org, ("DATE",), single=True)
    yield Relation("org:number_of_employees_members", org, ("NUMBER",), single=True)
    yield Relation("org:political_religious_affiliation", org, ("IDEOLOGY", "RELIGION"))
    yield Relation("org:website", org, ("URL",), single=True)
    yield Relation("org:founded_by", org, PERSON + body, "{type}:organizations_founded")
    yield Relation("org:shareholders", org, PERSON + body, "{type}:holds_shares_in")
    yield Relation("org:member_of", org, org + STATE + COUNTRY, "org:members")
    yield Relation("org:members", org, body, "{type}:member_of")
    yield Relation("org:parents", org, body, "{type}:subsidiaries")
    yield Relation("org:subsidiaries", org, org, "org:parents")
    inverse, implied = "per:top_member_employee_of", "per:employee_or_member_of"
    yield Relation("org:top_members_employees", org, PERSON, inverse, implies_inverse=implied)


KBP = Schema(_kbp_slots())
