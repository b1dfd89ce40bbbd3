"""Put listed names, rightly inflected, in the place of gold person names."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

from wasabi import msg

from ....errors import MrlError
from ....files import protect_inputs
from ....formats.name_lists import Name, read_names
from ....formats.output import SENTENCES, check_output
from ....lang.serbian.alphabet import is_cyrillic, transliterate
from ....lang.serbian.inflection import CASES, inflect
from ..names.sentences import AMBIGUOUS, Mention, Sentence, write_sentences
from .gold_people import GoldPerson, read_gold_people


def substitute_files(
    gold: Sequence[tuple[Path, Path]],
    names: Path | None,
    output: Path,
    count: int,
    tag_column: int,
    encoding: str | None,
    *,
    in_each_case: bool,
) -> None:
    """`gold` has entity files, each with its treebank."""
    protect_inputs([*chain.from_iterable(gold), names], output)
    check_output(output, SENTENCES)
    listed = read_names(names, encoding=encoding)
    people = [person for pair in gold for person in read_gold_people(*pair, tag_column, encoding)]
    frames = sound_frames(people)
    sentences = list(substitute(frames, listed, count, in_each_case=in_each_case))
    write_sentences(output, sentences)
    msg.good(
        f"Saved {len(sentences):,} sentences to {output}",
        f"Of {len(people):,} gold people, {len(frames):,} have a sure gender and case.",
    )


def sound_frames(people: Iterable[GoldPerson]) -> list[GoldPerson]:
    """The people whose case and gender can be trusted.

    A surname alone often has the wrong gender in a treebank, unless it declines as a man's. A form
    that the rules wouldn't give often has the wrong case.
    """
    return [
        person
        for person in dict.fromkeys(people)
        if (" " in person.text or person.is_listed or _is_declined_man(person))
        and inflect(person.nominative, person.case, person.gender) == person.text
    ]


def _is_declined_man(person: GoldPerson) -> bool:
    return person.gender == "Masc" and person.case != "Nom" and not person.nominative.endswith("a")


def mined_frames(sentences: Iterable[Sentence]) -> Iterator[GoldPerson]:
    """The names whose form shows their case."""
    for sentence in sentences:
        for mention in sentence.mentions:
            if mention.case != AMBIGUOUS:
                place = sentence.text, mention.start, mention.end
                yield GoldPerson(*place, mention.name, mention.case, mention.gender, is_listed=True)


def substitute(
    frames: Sequence[GoldPerson], names: Sequence[Name], count: int, *, in_each_case: bool = False
) -> Iterator[Sentence]:
    """Each name in `count` frames that fit it, or all if there are fewer. They take turns."""
    for gender in sorted({name.gender for name in names}):
        for case in CASES if in_each_case else [None]:
            if not (fitting := fitting_frames(frames, gender, case)):
                wanted = f"the gender {gender}" + f" and the case {case}" * in_each_case
                raise MrlError(f"No gold sentence has a full name of {wanted} to replace.")
            random.Random(0).shuffle(fitting)
            turns = cycle(fitting)
            for name in (name for name in names if name.gender == gender):
                for frame in islice(turns, min(count, len(fitting))):
                    yield _put(name, frame)


def fitting_frames(frames: Iterable[GoldPerson], gender: str, case: str | None) -> list[GoldPerson]:
    """Few women are named outside the nominative, so a case also takes men's that suit them."""
    if case is None:
        return [frame for frame in frames if frame.gender == gender]
    return [f for f in frames if _case(f) == case and (f.gender == gender or f.takes_any_gender)]


def _case(frame: GoldPerson) -> str:
    return "Dat" if frame.case == "Loc" else frame.case


def _put(name: Name, frame: GoldPerson) -> Sentence:
    case = _case(frame)
    form = transliterate(name.form(case), "cyrillic" if is_cyrillic(frame.text) else "latin")
    text = frame.sentence[: frame.start] + form + frame.sentence[frame.end :]
    mention = Mention.of(name, frame.start, frame.start + len(form), [case])
    return Sentence(text, (mention,), frame.sentence)
