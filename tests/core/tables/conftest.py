import numpy as np
import pytest

from core.settings.declarations import Settings
from core.tables.reading import read_table
from core.tables.writing import Output, write_tables


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a file, and reads it."""

    def read(content, name="in.csv", **settings):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, Settings(**settings))

    return read


@pytest.fixture
def export(tmp_path):
    """Writes rows of a table, all by default, and gives the file's path."""

    def export(table, name="out.csv", rows=None, added=None, standard=False, made=None, **settings):
        rows = np.arange(table.row_count) if rows is None else np.array(rows, int)
        output = Output(tmp_path / name, rows, added or {}, made)
        export.written = write_tables(table, [output], Settings(standard_csv=standard, **settings))
        return tmp_path / name

    return export
