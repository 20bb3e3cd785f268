"""The one reader and writer of CSV, TSV, xlsx and JSON Lines, and the reader of CoNLL-U."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.tables.cells import parse_list, parse_number
    from isogloss.tables.columns import Columns
    from isogloss.tables.conllu import Multiword, Sentence, Token, read_conllu
    from isogloss.tables.decoding import read_lines, read_text, suffix
    from isogloss.tables.labels import Labels, column_key, fold
    from isogloss.tables.opening import open_table
    from isogloss.tables.records import parse_json
    from isogloss.tables.table import Table
    from isogloss.tables.writing import write_table

__all__ = [
    "Columns",
    "Labels",
    "Multiword",
    "Sentence",
    "Table",
    "Token",
    "column_key",
    "fold",
    "open_table",
    "parse_json",
    "parse_list",
    "parse_number",
    "read_conllu",
    "read_lines",
    "read_text",
    "suffix",
    "write_table",
]

__getattr__ = exports(
    __name__,
    cells=["parse_list", "parse_number"],
    columns=["Columns"],
    conllu=["Multiword", "Sentence", "Token", "read_conllu"],
    decoding=["read_lines", "read_text", "suffix"],
    labels=["Labels", "column_key", "fold"],
    opening=["open_table"],
    records=["parse_json"],
    table=["Table"],
    writing=["write_table"],
)
