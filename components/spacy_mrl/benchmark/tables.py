"""Print one part's figures, with a column a system."""

from wasabi import msg

from .measuring import Row

_FIGURES = {
    "tokens_a_second": ("Tokens a second", ",.0f"),
    "items_a_second": ("Items a second", ".1f"),
    "megabytes_a_second": ("MB a second", ".1f"),
    "seconds": ("Seconds", ".2f"),
    "ratio": ("Times the peer's speed", ".2f"),
    "share_of_peak": ("Share of the float32 peak", ".0%"),
    "batch_size": ("Best batch size", "d"),
    "latency_ms": ("One sentence, ms", ".0f"),
    "load_seconds": ("Loading, seconds", ".1f"),
    "peak_mb": ("Peak memory, MB", ",.0f"),
    "size_mb": ("On disk, MB", ",.0f"),
    "same_as_torch": ("Tokens analysed as on torch", ".2%"),
    "same_top_five": ("Items with the same top five", ".2%"),
    "token_f": ("Tokens", ".2%"),
    "sents_f": ("Sentences", ".2%"),
    "aligned_words_f": ("Words", ".2%"),
    "aligned_upos_f": ("UPOS", ".2%"),
    "aligned_las_f": ("LAS", ".2%"),
    "morpheme_ents_f": ("Morpheme entities", ".2%"),
}


def print_part(title: str, systems: dict[str, Row]) -> None:
    rows = [
        (label, *(format(row[key], spec) if key in row else "" for row in systems.values()))
        for key, (label, spec) in _FIGURES.items()
        if any(key in row for row in systems.values())
    ]
    msg.divider(title)
    msg.table(rows, header=("", *systems), divider=True, aligns=["l", *"r" * len(systems)])
