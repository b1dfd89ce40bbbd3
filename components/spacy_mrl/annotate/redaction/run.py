"""A run of `redact`. Nothing of a text that fails is written, and no message quotes any text."""

import re
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ...errors import FormatError, MrlError, Report
from ...files import list_files, protect_inputs
from ...formats.docbin import TRANSFORMER_DATA
from ...formats.documents import TEXT_KEYS, Document, TextReader
from ...names.pseudonyms import check_language
from ...pipeline.loading import load_pipeline
from ..annotation import BATCH_CHARACTERS, BATCH_DOCS, annotate_batch, cut_batches, in_memory_zones
from ..run import Faults
from .document import Redaction
from .found_names import require_entities
from .kinds import choose_kinds
from .outputs import Destination, KeyWriter, check_key, open_key
from .sources import Source, Unit, open_source
from .writers import ID_COLUMN, Redacted, Writer

_HELD_CHARACTERS = 200_000
"""A longer document's Docs are kept as bytes until all its names are known."""
_MAX_NOTICES = 20
_QUOTED = re.compile(r"""(?<!\w)(?:(['"])(.{0,80}?)\1|['"\[{])|(?<=, got )(?!\d{1,3}\.( |$))""")


def redact_files(
    model: str,
    inputs: Sequence[str],
    reader: TextReader,
    columns: Sequence[str],
    output: str | None,
    *,
    labels: str | None,
    pseudonyms: bool,
    key: Path | None,
) -> None:
    """A bad document is reported and left out, and the run then ends in an error."""
    faults = Faults()

    def report(error: MrlError) -> None:
        faults.report(_without_quotations(error, {*columns, *TEXT_KEYS}))

    destination = Destination(output, inputs, lambda: faults.count)
    files = list(list_files(inputs, report))
    protect_inputs([model, *files], destination.path)
    check_key(key, [model, *inputs], destination)
    nlp = load_pipeline(model)
    kinds = choose_kinds(labels, {label for own in nlp.pipe_labels.values() for label in own})
    require_entities(nlp("Test."), kinds)
    if pseudonyms:
        check_language(nlp.lang or "")
    with open_key(key, destination) as key_writer:
        run = _Run(nlp, kinds, pseudonyms, key_writer, report)
        sources = filter(None, (open_source(file, reader, columns, report) for file in files))
        run.write(sources, destination)
    for notice in run.notices:
        print(notice, file=sys.stderr)
    if faults.count:
        raise MrlError(
            f"Redacted {run.n_written:,}, and left out the {faults.count:,} named above."
        )
    if destination.is_diverted:
        raise MrlError("A file that is no output of this command was in the way.")


class _Run:
    def __init__(
        self,
        nlp: Language,
        kinds: Collection[str],
        pseudonyms: bool,
        key: KeyWriter,
        report: Report,
    ) -> None:
        self._nlp, self._kinds, self._pseudonyms = nlp, kinds, pseudonyms
        self._key, self._report = key, report
        self.n_written = 0
        self.notices: dict[str, None] = {}

    def write(self, sources: Iterable[Source], destination: Destination) -> None:
        is_on_screen = destination.path is None and sys.stdout.isatty()
        interval = 0.1 if sys.stderr.isatty() else 30
        bar = tqdm(desc="Redacting", unit=" characters", mininterval=interval, disable=is_on_screen)
        with bar, destination.collecting(), ExitStack() as output:
            writer: Writer | None = None
            for source in sources:
                if destination.is_folder or writer is None:
                    output.close()
                    writer = output.enter_context(destination.open(source, self._nlp))
                try:
                    writer.begin(source)
                except MrlError as error:
                    self._report(error)
                    continue
                for redacted in self._redact(source.units):
                    writer.write(source, redacted)
                    destination.clean_name(source, redacted.scrub)
                    self.n_written += any(text is not None for text in redacted.texts)
                    self._note_fields(source, redacted, are_kept=writer.keeps_fields)
                    bar.update(redacted.unit.size)
            if destination.count_faults() and not self.n_written:
                raise MrlError("No document could be redacted, so nothing was written.")

    def _redact(self, units: Iterable[Unit]) -> Iterator[Redacted]:
        batches = cut_batches(units, BATCH_CHARACTERS, BATCH_DOCS)
        for batch in in_memory_zones(self._nlp, batches):
            yield from self._redact_batch(batch)

    def _redact_batch(self, units: list[Unit]) -> list[Redacted]:
        shelf = _Shelf(self._nlp, is_packed=sum(unit.size for unit in units) > _HELD_CHARACTERS)
        parts = chain.from_iterable(unit.parts for unit in units)
        for batch in cut_batches(parts, BATCH_CHARACTERS, BATCH_DOCS):
            for part, doc in annotate_batch(self._nlp, batch, self._report, quotes_errors=False):
                shelf.put(part, doc)
        return [self._redact_unit(unit, shelf) for unit in units]

    def _redact_unit(self, unit: Unit, shelf: "_Shelf") -> Redacted:
        parts = [part for part in unit.parts if part in shelf]
        try:
            redaction = Redaction(lambda: map(shelf.get, parts), self._nlp.lang or "", self._kinds)
            texts = dict(
                zip(map(id, parts), redaction.write(pseudonyms=self._pseudonyms), strict=True)
            )
        except Exception as error:  # a pipeline of the user's may leave a Doc in any state
            self._report(FormatError(unit.path, unit.line, f"it raised {type(error).__name__}."))
            return Redacted(unit, [None] * len(unit.parts), lambda text, **_: text)
        for hidden in redaction.hidden.values():
            self._key.write(unit, hidden)
        return Redacted(unit, [texts.get(id(part)) for part in unit.parts], redaction.scrub)

    def _note_fields(self, source: Source, redacted: Redacted, *, are_kept: bool) -> None:
        unit, kind, names = redacted.unit, "columns", source.kept
        if isinstance(unit.record, dict) and not redacted.has_failed:
            keys = (key for key in unit.record if key not in unit.places)
            kind, names = "keys", [redacted.scrub(key, whole_words=True) for key in keys]
        if names and len(self.notices) < _MAX_NOTICES:
            fate = "left as they were" if are_kept else "left out"
            notice = f"These {kind} were {fate}: {', '.join(names)}."
            if are_kept and (kind == "keys" or any(map(ID_COLUMN.search, names))):
                scrubbed = "They lose" if kind == "keys" else "An ID loses"
                notice += f" {scrubbed} only contact details, and what is hidden in the text."
            self.notices[f"{notice} To redact several, give --column for each."] = None


class _Shelf:
    """The Docs of a batch, by their parts."""

    def __init__(self, nlp: Language, *, is_packed: bool) -> None:
        self._vocab, self._is_packed = nlp.vocab, is_packed
        self._docs: dict[int, Doc | bytes] = {}

    def __contains__(self, part: Document) -> bool:
        return id(part) in self._docs

    def put(self, part: Document, doc: Doc) -> None:
        doc.user_data.pop(TRANSFORMER_DATA, None)
        self._docs[id(part)] = (
            zlib.compress(doc.to_bytes(exclude=["tensor"]), 1) if self._is_packed else doc
        )

    def get(self, part: Document) -> Doc:
        held = self._docs[id(part)]
        return held if isinstance(held, Doc) else Doc(self._vocab).from_bytes(zlib.decompress(held))


def _without_quotations(error: MrlError, columns: Collection[str]) -> MrlError:
    """A reader's message is cut where it starts to quote the file."""
    path, line, cause = error.args if isinstance(error, FormatError) else ("", 0, str(error))
    for found in _QUOTED.finditer(cause):
        if found[2] is None or (
            found[2] not in columns and any(map(str.isalnum, found[2].replace("\\t", "")))
        ):
            cause = cause[: found.start()] + "… `spacy-mrl annotate` shows the rest, with the text."
            break
    return FormatError(path, line, cause) if path else MrlError(cause)
