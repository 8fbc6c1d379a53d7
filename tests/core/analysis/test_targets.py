import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.targets import class_targets, target_notes
from core.settings.declarations import Settings
from core.support.errors import InputError

THREE = {"a": 200, "b": 50, "c": 10}


def rows(sizes, **settings):
    return [target.rows for target in class_targets(sizes, Settings(**settings)).values()]


@pytest.mark.parametrize(
    ("sizes", "settings", "expected"),
    [
        ({None: 3000}, {}, [1000]),
        ({None: 1}, {}, [1]),
        ({"only": 30}, {}, [10]),
        ({"no": 23_364, "yes": 6636}, {}, [7788, 6636]),
        ({"no": 500, "yes": 268}, {}, [268, 268]),
        ({"no": 100, "yes": 90}, {}, [90, 90]),
        ({"no": 99, "yes": 90}, {}, [33, 33]),
        ({"a": 1000, "b": 990, "rare": 30}, {}, [333, 333, 30]),
        ({"small": 10, "large": 90}, {}, [10, 30]),
        (THREE, {"ratio": 10.0}, [100, 50, 10]),
        (THREE, {"ratio": 1.0}, [10, 10, 10]),
        ({"a": 500, "b": 100}, {"ratio": 2.3}, [230, 100]),
        (THREE, {"ratio": 1.0, "classes": ("b",)}, [200, 10, 10]),
        (THREE, {"keep": Fraction(1, 10)}, [20, 50, 10]),
        (THREE, {"keep": 5000}, [200, 50, 10]),
        ({"a": 50, "b": 50}, {"keep": 7}, [7, 7]),
        (THREE, {"keep": 20, "classes": ("b", "c")}, [200, 20, 10]),
        (THREE, {"classes": ("c",)}, [200, 50, 3]),
        (THREE, {"keep": Fraction(1, 1000), "classes": ("a", "c")}, [1, 50, 1]),
        (THREE, {"ratio": 1.0, "targets": (("b", Fraction(1)), ("c", 4))}, [10, 50, 4]),
        ({"Not Spam": 90, "1.0": 30}, {"targets": ((" not  spam", 5), ("1", 6))}, [5, 6]),
        ({"a": 90, "A": 30}, {"targets": (("A", 5),)}, [30, 5]),
    ],
)
def test_rows_per_class(sizes, settings, expected):
    assert rows(sizes, **settings) == expected


def test_classic_gets_the_share_that_was_asked():
    targets = class_targets({"a": 1000, "b": 10}, Settings())
    assert [target.share for target in targets.values()] == [Fraction(1, 3), 1]
    assert class_targets({None: 1000}, Settings(keep=250))[None].share == Fraction(1, 4)


@pytest.mark.parametrize(
    ("sizes", "settings", "words"),
    [
        (THREE, {"keep": 5, "ratio": 1.0}, "not both"),
        ({None: 9}, {"ratio": 1.0}, "class column"),
        ({None: 9}, {"classes": ("a",)}, "no class column"),
        (THREE, {"classes": ("d",)}, "no class “d”"),
        (THREE, {"targets": (("sNaN", 3),)}, "“a”, “b”, “c”"),
    ],
)
def test_refusals(sizes, settings, words):
    with pytest.raises(InputError, match=words):
        rows(sizes, **settings)


@given(st.lists(st.integers(1, 10**7), min_size=1, max_size=8), st.fractions(Fraction(1, 10**9), 1))
def test_no_class_vanishes_or_grows(counts, keep):
    sizes = {str(index): count for index, count in enumerate(counts)}
    for kept, size in zip(rows(sizes, keep=keep, classes=tuple(sizes)), counts, strict=True):
        assert 1 <= kept <= size
        assert abs(kept - size * keep) < 1


def test_notes():
    def notes(sizes, settings):
        return " ".join(
            map(
                str,
                target_notes(
                    sizes, sum(each.rows for each in class_targets(sizes, settings).values()), settings
                ),
            )
        )

    assert "leaves 6 of 10,003 rows" in notes({"a": 10_000, "b": 3}, Settings(ratio=1.0))
    assert "No rows are removed" in notes(THREE, Settings(keep=Fraction(1)))
    assert notes(THREE, Settings()) == ""


def test_the_window_can_import_targets_without_numpy():
    code = "import sys, core.analysis.targets; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
