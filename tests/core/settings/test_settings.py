import json
import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

from core.settings.choices import Family, Kind, Method
from core.settings.conditions import Condition, Relation
from core.settings.declarations import (
    DECLARATIONS,
    DEFAULTS,
    Settings,
    overridden,
    parse_setting,
    parse_settings,
)
from core.support.errors import InputError
from core.support.messages import Message

UNUSUAL = Settings(
    encoding="gbk",
    separator="\t",
    decimal=",",
    header=False,
    skip_rows=2,
    sheet="auto",
    kinds=(("a=b, c", Kind.TEXT),),
    label="",
    columns=('say "x", y', "长度"),
    holdout=Fraction(1, 7),
    components=(2, 15),
    covariance=None,
    regularization=0.0,
    keep=Fraction(1),
    targets=(("<=50K", 1), (">50K", Fraction(1, 3))),
    bands=(),
)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("keep", "1/3", Fraction(1, 3)),
        ("keep", "0.25", Fraction(1, 4)),
        ("keep", "25 %", Fraction(1, 4)),
        ("keep", "２５％", Fraction(1, 4)),
        ("keep", "5000", 5000),
        ("keep", "5,000", 5000),
        ("keep", "1", 1),
        ("keep", "1.0", Fraction(1)),
        ("components", "auto", (1, 9)),
        ("components", "1:15", (1, 15)),
        ("components", "4", (4, 4)),
        ("covariance", "Shared-Full", Family.SHARED_FULL),
        ("covariance", "auto", None),
        ("bands", "0.4，0.7", (0.4, 0.7)),
        ("label", "None", ""),
        ("columns", 'a, "b, c"', ("a", "b, c")),
        ("separator", "\\t", "\t"),
    ],
)
def test_typed_values(name, typed, value):
    assert repr(parse_setting(name, typed)) == repr(value)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[
            ("keep", text)
            for text in ("0", "-1", "1.5", "1/0", "nan", "inf", "0,250", "1e999999999", "", "²½")
        ],
        *[("components", text) for text in ("0", "5-2", "1-2-3", "101", "2.5")],
        *[("bands", text) for text in ("0.7,0.4", "0,0.5", "1", "nan", "a")],
        ("seed", "-1"),
        ("seed", None),
        ("ratio", "0.5"),
        ("regularization", "nan"),
        ("holdout", "100%"),
        ("encoding", "zip"),
        ("method", "best"),
        ("targets", "no"),
        ("columns", [1]),
    ],
)
def test_nonsense_is_refused_by_the_settings_name(name, typed):
    with pytest.raises(InputError, match=str(DECLARATIONS[name].title)):
        parse_setting(name, typed)


@pytest.mark.parametrize("settings", [DEFAULTS, UNUSUAL])
def test_settings_survive_json(settings):
    assert repr(Settings(**parse_settings(json.loads(json.dumps(settings.written()))))) == repr(settings)


def test_settings_survive_being_typed():
    for name, declaration in DECLARATIONS.items():
        if (value := getattr(UNUSUAL, name)) is not None and not declaration.notation.repeatable:
            assert repr(parse_setting(name, declaration.notation.typed(value))) == repr(value)


def test_a_new_amount_replaces_the_old_one():
    balanced = overridden(Settings(keep=100, targets=(("a", 5),)), {"ratio": 1.0})
    assert balanced == Settings(ratio=1.0)


def test_messages_pick_plurals_and_leave_braces_in_values_alone():
    assert str(Message("{n:,} {n:row|rows} of {name}", n=1, name="{n}")) == "1 row of {n}"
    assert str(Message("{n:,} {n:row|rows}", n=1200)) == "1,200 rows"


def test_settings_are_valid_however_they_are_made():
    made = Settings(method="matched", keep=0.25, components=3, targets={0: "10%"}, columns=["a"], where="a>1")
    assert made.method is Method.MATCHED and made.columns == ("a",)
    assert (made.keep, made.components, made.targets) == (Fraction(1, 4), (3, 3), (("0", Fraction(1, 10)),))
    assert made.where == (Condition("a", Relation.ABOVE, ("1",)),)
    with pytest.raises(ValueError, match="Method cannot be “best”") as refusal:
        replace(made, method="best")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("age >= 18", ("age", ">=", ("18",))),
        ("age≥18", ("age", ">=", ("18",))),
        ('site=a, "b,c"', ("site", "=", ("a", "b,c"))),
        ("income=<=50K", ("income", "=", ("<=50K",))),
        ("income=>50K", ("income", "=", (">50K",))),
        ("sign= =", ("sign", "=", ("=",))),
        ('"a>b"~=1', ("a>b", "!=", ("1",))),
        ("note=", ("note", "=", ())),
        ("__import__('os')=1", ("__import__('os')", "=", ("1",))),
    ],
)
def test_conditions_are_read_as_data_and_survive_being_written(typed, parts):
    (condition,) = parse_setting("where", typed)
    assert (condition.column, condition.relation, condition.values) == parts
    assert parse_setting("where", str(condition)) == (condition,)
