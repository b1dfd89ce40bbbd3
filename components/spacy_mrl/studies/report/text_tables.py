"""Tables in Markdown and in LaTeX."""

import re
from collections.abc import Iterable

from .tables import Cell, Table

_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "±": r"$\pm$",
    "−": "$-$",
    "–": "--",
}


def to_markdown(tables: Iterable[Table]) -> str:
    return "\n".join(map(_markdown_table, tables))


def to_latex(tables: Iterable[Table]) -> str:
    head = "% Needs \\usepackage{booktabs,adjustbox}\n"
    return "\n".join([head, *map(_latex_table, tables)])


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_|&~]|<(?! )|\](?=[(\[])", r"\\\g<0>", " ".join(text.split()))


def _markdown_table(table: Table) -> str:
    def cell(found: Cell) -> str:
        text = f"**{_markdown(found.text)}**" if found.is_strong else _markdown(found.text)
        return f"{text} {_markdown(found.detail)}".rstrip()

    rows = [
        ["", *(_markdown(column.full_label) for column in table.columns)],
        ["---", *["--:"] * len(table.columns)],
        *([_markdown(label), *map(cell, cells)] for label, cells in table.rows),
    ]
    lines = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"## {_markdown(table.title)}", lines, *map(_markdown, table.notes)]) + "\n"


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))


def _latex_table(table: Table) -> str:
    def cell(found: Cell) -> str:
        text = rf"\textbf{{{_latex(found.text)}}}" if found.is_strong else _latex(found.text)
        return rf"{text} {{\scriptsize {_latex(found.detail)}}}" if found.detail else text

    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    lines = [
        r"\begin{table*}",
        r"\centering",
        r"\begin{adjustbox}{max width=\textwidth}",
        rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}",
        r"\toprule",
        line(["", *(_latex(column.full_label) for column in table.columns)]),
        r"\midrule",
        *(line([_latex(label), *map(cell, cells)]) for label, cells in table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        rf"\caption{{{_latex(' '.join([f'{table.title}.', *table.notes]))}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"
