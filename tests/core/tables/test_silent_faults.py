"""Files that could be misread without a word."""

import pytest

from core.support.errors import InputError


@pytest.mark.parametrize(("encoding", "heading"), [("big5", "類別"), ("cp1251", "класс"), ("gbk", "类别")])
def test_a_legacy_encoding_is_named_and_can_be_changed(read, encoding, heading):
    content = (f"x,{heading}\n" + "1.5,a\n2.5,b\n" * 50).encode(encoding)
    guessed, chosen = read(content), read(content, encoding=encoding)
    (note,) = guessed.notes
    assert guessed.detected["encoding"] in str(note)
    assert note.remedy is not None
    assert (chosen.names, chosen.notes) == (["x", heading], ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_needs_no_note(read, encoding):
    assert read("x,类别\n1,a\n2,b\n".encode(encoding)).notes == ()


@pytest.mark.parametrize(
    "text",
    [
        "brand,price,faults\nShell,1.5,0\nEni,1.6,1\nBP,1.4,0\nTotal,1.7,1\n",
        "brand,price,pumps,staff\nShell,1.5,2,9\nEni,1.6,1,7\nBP,1.4,3,8\nTotal,1.7,6,9\n",
        "brand,pumps\nShell,2\nTotal,1\nBP,3\nTotal,6\n",
    ],
)
def test_a_brand_called_total_is_data_even_where_a_number_adds_up(read, text):
    assert read(text).row_count == 4


def swallowing(lines):
    rows = [f"ok\t{row}\t{row % 7}\t1\n" for row in range(500)]
    rows[100], rows[99 + lines] = '"approx\t1\t2\t1\n', 'pipe 3"\t1\t2\t1\n'
    return "note\tx\ty\tz\n" + "".join(rows)


def test_a_cell_that_swallows_rows_is_named(read):
    with pytest.raises(InputError, match="line 102 makes one cell of 300 lines"):
        read(swallowing(300))
    assert any("line 102 makes one cell of 2 lines" in str(note) for note in read(swallowing(2)).notes)


def test_a_cell_of_many_lines_of_prose_is_just_a_cell(read):
    table = read('a,b,c\n1,"' + "so, on\n" * 300 + '",2\n3,x,4\n')
    assert (table.row_count, table.notes) == (2, ())


def test_exact_text_turns_off_the_formula_guard(read, export):
    table = read(text := "=a,b\n=1+1,2\nx,3\n")
    assert export(table, exact_text=True).read_text() == text
    assert export(table).read_text() == "'=a,b\n'=1+1,2\nx,3\n"
