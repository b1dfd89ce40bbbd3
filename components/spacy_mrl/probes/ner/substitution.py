"""Put listed names, rightly inflected, in the place of gold person names."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

from ...errors import MrlError
from ...formats.name_lists import Name
from ...lang.serbian.alphabet import is_cyrillic, transliterate
from ...lang.serbian.inflection import inflect
from ..names.sentences import Mention, Sentence
from .gold_people import GoldPerson


def sound_frames(people: Iterable[GoldPerson]) -> list[GoldPerson]:
    """The people whose case and gender can be trusted.

    A surname alone often has the wrong gender in a treebank, and a form that the rules wouldn't
    give often has the wrong case.
    """
    return [
        person
        for person in dict.fromkeys(people)
        if " " in person.text
        and inflect(person.nominative, person.case, person.gender) == person.text
    ]


def substitute(
    frames: Sequence[GoldPerson], names: Sequence[Name], per_name: int
) -> Iterator[Sentence]:
    """Each name in `per_name` frames of its gender, or all if there are fewer. They take turns."""
    for gender in sorted({name.gender for name in names}):
        fitting = [frame for frame in frames if frame.gender == gender]
        if not fitting:
            raise MrlError(f"No gold sentence has a full name of the gender {gender} to replace.")
        random.Random(0).shuffle(fitting)
        turns = cycle(fitting)
        for name in (name for name in names if name.gender == gender):
            for frame in islice(turns, min(per_name, len(fitting))):
                yield _put(name, frame)


def _put(name: Name, frame: GoldPerson) -> Sentence:
    case = "Dat" if frame.case == "Loc" else frame.case
    form = transliterate(name.form(case), "cyrillic" if is_cyrillic(frame.text) else "latin")
    text = frame.sentence[: frame.start] + form + frame.sentence[frame.end :]
    mention = Mention.of(name, frame.start, frame.start + len(form), [case])
    return Sentence(text, (mention,), frame.sentence)
