"""Several files with the same columns, or a folder of them, as one table; and a large table's first part."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from core.settings.declarations import DEFAULTS, Settings
from core.support import limits, scratch
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint, portion, unwatched
from core.tables.inference.assembly import TOTAL, assemble
from core.tables.readers import loading
from core.tables.readers.arff import is_arff
from core.tables.readers.delimited import read_delimited
from core.tables.readers.parquet import read_parquet
from core.tables.readers.signatures import format_of
from core.tables.reading import explained as explained
from core.tables.reading import read_table
from core.tables.suffixes import TEXT_SUFFIXES
from core.tables.table import Grid, Source, Table, require_same_columns
from core.tables.text.store import TextStore
from core.tables.waiting import report

type Files = Path | Sequence[Path]
"""A file, a folder, or several files in the order of their rows."""

_SLOW_TO_READ = 2**27
_FIRST_ROWS = 40_000


def files_of(origin: Files) -> tuple[list[Path], list[Note]]:
    """A folder stands for its files with the commonest ending, in the order in which people count."""
    if not isinstance(origin, Path):
        if len({path.resolve() for path in origin}) < len(origin):
            raise InputError("A file is given twice, so its rows would be too.")
        return list(origin), []
    if not origin.is_dir():
        return [origin], []
    with explained(origin.name):
        # Spark and others leave markers such as _SUCCESS beside their files.
        found = sorted((path for path in origin.iterdir() if path.name[0] not in "._"), key=_counting_order)
    endings = {path: Path(path.name.lower().removesuffix(".gz")).suffix for path in found if path.is_file()}
    tables = Counter(ending for ending in endings.values() if ending in (*TEXT_SUFFIXES, ".parquet"))
    if not tables:
        raise InputError("The folder “{name}” holds no delimited text or Parquet files.", name=origin.name)
    commonest = max(tables, key=lambda ending: (tables[ending], ending != ".txt"))
    paths = [path for path, ending in endings.items() if ending == commonest]
    if not (others := [path.name for path in found if endings.get(path) != commonest]):
        return paths, []
    message = Message(
        "Only the folder's {ending} files are read, not {names}.", ending=commonest, names=quoted(others)
    )
    return paths, [Note(message, needs_decision=True)]


def _counting_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold()), path.name


def read_files(origin: Files, settings: Settings = DEFAULTS, checkpoint: Checkpoint = unwatched) -> Table:
    paths, notes = files_of(origin)
    place = (origin if isinstance(origin, Path) else paths[0]).absolute()
    with scratch.bounded(settings.memory):
        if len(paths) == 1 and not place.is_dir():
            return read_table(paths[0], settings, checkpoint)
        forms = {_format(path) for path in paths} - {None}
        if len(forms) > 1:
            raise InputError("Parquet and text files cannot be read as one table. Choose files of one kind.")
        checksums: list[str] = []
        with explained(place.name):
            if ".parquet" in forms:
                grid = read_parquet(paths, None, checkpoint, checksums)
            else:
                grid = _joined_text(paths, settings, checkpoint, checksums, notes)
            names = [path.name for path in paths]
            message = Message(
                "The table is made of {n:,} {n:file|files}, in this order: {names}.",
                n=len(names),
                names=quoted(names),
            )
            grid = replace(grid, notes=[Note(message), *notes, *grid.notes])
            checksum = hashlib.sha256("".join(checksums).encode()).hexdigest()
            source = Source(place.name, place, checksum, tuple(path.absolute() for path in paths))
            return assemble(source, grid, settings, checkpoint)


def _format(path: Path) -> str | None:
    """`None` for a part without a byte in it."""
    with explained(path.name):
        form = None if path.is_file() and not path.stat().st_size else format_of(path)
    if form not in (None, ".csv", ".parquet"):
        raise _not_joinable(path)
    return form


def _not_joinable(path: Path) -> InputError:
    return InputError(
        "Only delimited text and Parquet files can be read as one table, and “{name}” is neither.",
        name=path.name,
    )


@contextmanager
def _naming(where: Message) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)("{where}: {problem}", where=where, problem=error.message) from None


def _joined_text(
    paths: list[Path], settings: Settings, checkpoint: Checkpoint, checksums: list[str], notes: list[Note]
) -> Grid:
    """The first file whole, then the records of the others."""
    heads: dict[Path, Grid] = {}
    encodings = set()

    def chunks() -> Iterator[bytes]:
        size = 0
        for index, path in enumerate(paths):
            step = portion(checkpoint, 0.2 * index / len(paths), 0.2 * (index + 1) / len(paths))
            with _naming(Message("In “{name}”", name=path.name)), explained(path.name):
                decoded, checksum = loading.read_text(path, settings.encoding, step)
                checksums.append(checksum if isinstance(checksum, str) else checksum())
                if _holds_no_rows(decoded, heads):
                    continue
                if is_arff(decoded):
                    raise _not_joinable(path)
                head = read_delimited(decoded, settings, 1, unwatched)
            store = head.store
            assert isinstance(store, TextStore)
            assert store.spelling
            start = int(store.starts[0]) if heads else 0
            heads[path] = replace(head, store=replace(store, text=b""), cells=())
            _require_alike(path, heads)
            encodings.add(decoded.encoding)
            notes.extend(note for note in decoded.notes if str(note) not in map(str, notes))
            notes.extend(_totals_note(path, store))
            limits.require_unpacked(size := size + len(store.text))
            for span in scratch.spans(len(store.text) - start, scratch.LARGE):
                report(step, 1.0)
                yield store.text[start + span.start : start + span.stop]
            if store.text[-1:] not in b"\r\n":
                yield store.spelling.newline

    text = scratch.gathered(chunks())
    if not heads:
        raise InputError("The table has no rows of data.")
    joined = loading.Decoded(
        text, encodings.pop() if len(encodings) == 1 else "utf-8", loading.mark_size(text)
    )
    with _naming(Message("In the files joined end to end")):
        return read_delimited(joined, settings, None, checkpoint)


def _holds_no_rows(decoded: loading.Decoded, heads: dict[Path, Grid]) -> bool:
    """Programs that write in parts leave some empty, or with only the header."""
    content = decoded.text[decoded.start : 2**20].strip()
    stores = (head.store for head in heads.values())
    first = next((store.spelling for store in stores if isinstance(store, TextStore)), None)
    return not content or bool(first and content == first.header)


def _require_alike(path: Path, heads: dict[Path, Grid]) -> None:
    first_path, first = next(iter(heads.items()))
    head = heads[path]
    require_same_columns(path.name, list(head.headings), first_path.name, list(first.headings))
    marks = {each.decimal for each in heads.values()} - {None}
    if head.detected["separator"] != first.detected["separator"] or len(marks) > 1:
        raise InputError(
            "“{name}” has another separator or decimal mark than the files before it, so they cannot be read "
            "as one table.",
            name=path.name,
        )


def _totals_note(path: Path, store: TextStore) -> list[Note]:
    last = store.text[-(2**16) :].strip().splitlines()[-1]
    if not any(TOTAL.fullmatch(cell.decode(errors="ignore")) for cell in store.dialect.split(last)):
        return []
    message = Message(
        "The last row of “{name}” may be a row of totals. If it is, delete it from the file.", name=path.name
    )
    return [Note(message, needs_decision=True)]


def first_part(origin: Files, settings: Settings, checkpoint: Checkpoint = unwatched) -> Table | None:
    """The first rows of a table that takes a while to read, for a picture meanwhile; otherwise `None`."""
    try:
        paths = files_of(origin)[0]
        with explained(paths[0].name):
            if sum(path.stat().st_size * (1 + 3 * loading.is_packed(path)) for path in paths) < _SLOW_TO_READ:
                return None
            if _format(paths[0]) == ".parquet":
                grid = read_parquet(paths[0], _FIRST_ROWS, checkpoint)
            else:
                head = loading.read_head(paths[0], loading.HEAD_BYTES)
                decoded = loading.decode(head, paths[0].name, settings.encoding, False, checkpoint)
                if is_arff(decoded):
                    return None
                grid = read_delimited(decoded, settings, None, checkpoint)
            message = Message(
                "This shows only the first {n:,} rows, while the rest are read.", n=grid.row_count
            )
            grid = replace(grid, notes=[Note(message, needs_decision=True)])
            return assemble(Source(paths[0].name, paths[0].absolute(), ""), grid, settings, checkpoint)
    except InputError:  # Another format; or a fault, which reading the whole will name properly.
        return None
