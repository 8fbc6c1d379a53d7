"""Rows that vanish into one cell, between a stray quotation mark (an inch or a ditto) and the next."""

import numpy as np

from core.support.errors import InputError
from core.support.messages import Message, Note
from core.tables.text.dialect import Dialect
from core.tables.text.records import Block, Text, count, line_number

_SURELY_ROWS = 100


def swallowing_records(text: Text, block: Block, width: int, dialect: Dialect) -> list[tuple[int, int]]:
    """The offset and number of lines of each record whose lines would all be whole rows on their own."""
    start, stop = int(block.starts[0]), int(block.ends[-1])
    if (
        width < 2
        or text.find(b'"', start, stop) < 0
        or count(text, ord("\n"), start, stop) < len(block.starts)
    ):
        return []
    breaks = start + np.flatnonzero(np.frombuffer(text, np.uint8)[start:stop] == ord("\n"))
    heights = 1 + np.searchsorted(breaks, block.ends) - np.searchsorted(breaks, block.starts)
    found = []
    # With few columns, the lines of an address can look like rows by chance.
    for row in np.flatnonzero((heights > 1) & (heights * (width - 1) >= 6)):
        lines = text[block.starts[row] : block.ends[row]].splitlines()
        if 10 * sum(line.count(dialect.mark) == width - 1 for line in lines) >= 9 * len(lines):
            found.append((int(block.starts[row]), len(lines)))
    return found


def swallowing_notes(text: Text, found: list[tuple[int, int]]) -> list[Note]:
    if not found:
        return []
    offset, lines = max(found, key=lambda each: each[1])
    message = Message(
        "A quotation mark in line {line:,} makes one cell of {n:,} lines that look like rows of the table. "
        "If they are, remove that mark, or save the file again from the program that made it.",
        line=line_number(text, offset),
        n=lines,
    )
    if lines >= _SURELY_ROWS:
        raise InputError("{problem}", problem=message)
    return [Note(message, needs_decision=True)]
