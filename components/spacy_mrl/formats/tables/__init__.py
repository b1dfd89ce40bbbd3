"""CSV and TSV tables, as spreadsheets save and open them."""

from .header import DELIMITERS, NoHeaderError, RowAsHeaderError, has_header
from .reader import Row, parse_table, read_table
from .writer import format_header, format_rows, unescape_cell, write_table

__all__ = [
    "DELIMITERS",
    "NoHeaderError",
    "Row",
    "RowAsHeaderError",
    "format_header",
    "format_rows",
    "has_header",
    "parse_table",
    "read_table",
    "unescape_cell",
    "write_table",
]
