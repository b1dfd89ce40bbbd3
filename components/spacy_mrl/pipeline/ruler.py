"""`mrl_ruler`: entities from a list of patterns, behind prefixes and in any case."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.util import filter_spans

from ..doc.biose import TagSpan, spans_to_layers, tags_to_spans
from ..doc.entity_layers import get_entity_layers, set_entity_layers
from ..doc.labelling import fill_morphemes
from ..doc.morpheme import Morpheme
from ..doc.rule_matches import note_rule_match
from ..doc.token_morphemes import list_morphemes
from ..doc.words import word_tokens
from ..errors import MrlError, check_format
from ..text.lexical_attributes import extend_lexical_attributes
from ..word_caches import ForgetsWords
from .ruler_patterns import Hit, Pattern, Patterns

FORMAT_VERSION = 1

_NEEDS_MORPHEMES = ("he",)
_FILE = "patterns.json"


@Language.factory(
    "mrl_ruler",
    assigns=["doc._.morpheme_ents", "doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={"overwrite": False, "scorer": {"@scorers": "spacy_mrl.entity_scorer.v1"}},
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ruler(nlp: Language, name: str, overwrite: bool, scorer: Callable | None) -> "Ruler":
    return Ruler(nlp, name, overwrite=overwrite, scorer=scorer)


class Ruler(ForgetsWords):
    """Of matches that overlap, the longest stays. `overwrite` says whether it beats an entity."""

    def __init__(
        self, nlp: Language, name: str, *, overwrite: bool, scorer: Callable | None
    ) -> None:
        self.nlp = nlp
        self.name = name
        self.overwrite = overwrite
        self.scorer = scorer
        self.clear()

    def __len__(self) -> int:
        return len(self._listed)

    @property
    def patterns(self) -> list[Pattern]:
        return list(self._listed)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({entry["label"] for entry in self._listed}))

    def add_patterns(self, patterns: Iterable[Pattern]) -> None:
        """As `entity_ruler` takes them. If one is faulty, none is added."""
        entries = list(patterns)
        for entry in entries:
            self._patterns.check(entry)
        for entry in entries:
            self._patterns.add(entry)
        self._listed += map(dict, entries)

    def clear(self) -> None:
        self._listed: list[Pattern] = []
        vars(self).pop("_patterns", None)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        patterns: Sequence[dict[str, Any]] | None = None,
    ) -> None:
        """`patterns` take the place of those that it has."""
        if patterns is not None:
            self.clear()
            self.add_patterns(patterns)

    def __call__(self, doc: Doc) -> Doc:
        extend_lexical_attributes(doc.vocab)
        found, words = list_morphemes(doc), word_tokens(doc)
        analyses = [found[word.i] for word in words]
        if doc.lang_ in _NEEDS_MORPHEMES and not all(analyses):
            raise MrlError(f"'{self.name}' matches morphemes. Put mrl_morphemes before it.")
        analyses = [own or (_as_morpheme(word),) for word, own in zip(words, analyses, strict=True)]
        if words and (hits := list(self._patterns.find(doc, words, analyses))):
            owners = [word for word, own in zip(words, analyses, strict=True) for _ in own]
            self._add_hits(doc, hits, owners, [m for own in analyses for m in own])
        return doc

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.json_dumps({"format": FORMAT_VERSION, "patterns": self._listed}).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        saved: Any = srsly.json_loads(data)
        check_format(f"The component '{self.name}'", saved["format"], FORMAT_VERSION)
        self.clear()
        self.add_patterns(saved["patterns"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _FILE).read_bytes())

    def __getstate__(self) -> dict[str, Any]:
        # For spawned workers. The matchers hold caches that can't be pickled.
        return {key: value for key, value in vars(self).items() if key != "_patterns"}

    @cached_property
    def _patterns(self) -> Patterns:
        patterns = Patterns(self.nlp.vocab, self.nlp.make_doc)
        for entry in self._listed:
            patterns.add(entry)
        return patterns

    def _add_hits(
        self, doc: Doc, hits: list[Hit], owners: Sequence[Token], morphemes: Sequence[Morpheme]
    ) -> None:
        outermost = tags_to_spans([morpheme.ent_tag for morpheme in morphemes])
        taken = set() if self.overwrite else _find_taken(outermost, owners)
        chosen: list[Hit] = []
        for hit in sorted(hits, key=lambda hit: (hit.start - hit.end, hit.start)):
            own = range(hit.start, hit.end)
            has_letters = own and morphemes[own[0]].start_char < morphemes[own[-1]].end_char
            if has_letters and taken.isdisjoint(own):
                chosen.append(hit)
                taken.update(own)
        if not chosen:
            return
        spans = filter_spans(
            Span(doc, owners[start].i, owners[end - 1].i + 1, rule.label, span_id=rule.match.id)
            for start, end, rule in chosen
        )
        if not all(morpheme.ent_tag for morpheme in morphemes):
            fill_morphemes(doc)
        _add_morpheme_entities(doc, [TagSpan(a, b, rule.label) for a, b, rule in chosen])
        for start, end, (label, match) in chosen:
            first, last = morphemes[start].start_char, morphemes[end - 1].end_char
            note_rule_match(owners[start], first, last, label, match)
        _add_token_entities(doc, spans, overwrite=self.overwrite)


def _as_morpheme(word: Token) -> Morpheme:
    return Morpheme(word.text, start_char=word.idx, end_char=word.idx + len(word))


def _find_taken(known: Sequence[TagSpan], owners: Sequence[Token]) -> set[int]:
    """The morphemes of an entity, and all those of a token that is in `doc.ents` alone."""
    taken = {i for span in known for i in range(span.start, span.end)}
    explained = {owners[i].i for i in taken}
    return taken | {i for i, t in enumerate(owners) if t.ent_type and t.i not in explained}


def _add_morpheme_entities(doc: Doc, added: list[TagSpan]) -> None:
    """An entity that they overlap is dropped."""
    layers = get_entity_layers(doc)
    matched = {i for start, end, _ in added for i in range(start, end)}
    known = (span for layer in layers for span in tags_to_spans(layer))
    kept = [span for span in known if matched.isdisjoint(range(span.start, span.end))]
    set_entity_layers(doc, spans_to_layers(added + kept, len(layers[0])))


def _add_token_entities(doc: Doc, spans: Sequence[Span], *, overwrite: bool) -> None:
    """Words that no entity takes in stay open for a later component."""
    free = [span for span in spans if overwrite or not any(token.ent_type for token in span)]
    covered = {token.i for span in free for token in span}
    beaten = (span for span in doc.ents if any(token.i in covered for token in span))
    left = [doc[t.i : t.i + 1] for span in beaten for t in span if t.i not in covered]
    doc.set_ents(free, outside=left, default="unmodified")
