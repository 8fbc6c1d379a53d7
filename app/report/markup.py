"""The pieces of the report's HTML. Every text passes through `escape` in one of these builders."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import batched
from typing import NewType

from app.widgets.language import tr

PAGE_WIDTH = 920
_MOST_ROWS = 30
_MOST_FIGURES = 8
_LONGEST_UNBROKEN = 25

type PictureKey = tuple[str, str | None]
"""What a picture shows, and the class or classifier that it is about."""
type Pictures = Mapping[PictureKey, bytes]
type Rows = Sequence[Sequence[str]]


Section = NewType("Section", str)
"""What stays together on a page: a heading, its sentences, and their chart or table."""


def section(*parts: str) -> Section:
    return Section("\n".join(filter(None, parts)))


def tag(name: str, text: str, style: str = "") -> str:
    """`style` is a class of the template."""
    return f"<{name}{f' class="{style}"' * bool(style)}>{escape(text)}</{name}>" if text else ""


def bullets(texts: Iterable[str]) -> str:
    items = "".join(tag("li", text) for text in texts)
    return f"<ul>{items}</ul>" if items else ""


def table(headings: Sequence[str], rows: Rows, text_columns: int = 1, total: bool = False) -> str:
    def cell(name: str, text: str, index: int, style: str) -> str:
        side = "words" if index < text_columns else "figure"
        # A heading with a line break of its own needs no other.
        lines = text.split("\n") if name == "th" else [text]
        unbroken = " unbroken" * (
            (name == "td" or len(lines) > 1) and max(map(len, lines)) <= _LONGEST_UNBROKEN
        )
        content = "<br>".join(escape(" ".join(each.split())) for each in lines)
        return f'<{name} class="{side}{unbroken}{style}">{content}</{name}>'

    def line(name: str, cells: Sequence[str], style: str = "") -> str:
        return f"<tr>{''.join(cell(name, text, index, style) for index, text in enumerate(cells))}</tr>"

    lines = [line("td", cells, " total" * (total and at == len(rows))) for at, cells in enumerate(rows, 1)]
    return f'<table width="100%"><thead>{line("th", headings)}</thead>{"\n".join(lines)}</table>'


def tables(
    introduction: str,
    headings: Sequence[str],
    rows: Rows,
    text_columns: int = 1,
    most_figures: int = _MOST_FIGURES,
) -> list[Section]:
    """A table of any size, in pieces that fit a page. Each repeats the headings and the text columns."""
    figures, pieces = range(text_columns, len(headings)), []
    across = -(-len(figures) // -(-len(figures) // most_figures)) if figures else 1
    for columns in list(batched(figures, across, strict=False)) or [()]:
        shown = [*range(text_columns), *columns]
        for some in batched(rows, _MOST_ROWS, strict=False):
            cells = [[line[at] for at in shown] for line in (headings, *some)]
            pieces.append(table(cells[0], cells[1:], text_columns))
    continued = tag("p", tr("(continued)"), "aside")
    return [section(continued if index else introduction, piece) for index, piece in enumerate(pieces)]


def images(pictures: Pictures, about: str | None, **descriptions: str) -> str:
    """Pictures side by side, each named by its keyword."""
    found = [
        f'<img width="{PAGE_WIDTH // len(descriptions)}" alt="{escape(description)}" '
        f'src="data:image/png;base64,{b64encode(pictures[kind, about]).decode()}">'
        for kind, description in descriptions.items()
        if (kind, about) in pictures
    ]
    return f"<p>{''.join(found)}</p>" if found else ""
