import numpy as np
import polars as pl
import pytest

from core.tables.inference.labels import classes_named, guess_label, label_choices
from core.tables.reading import table_from_frame

ROWS = 200


def table_of(layout, rows=ROWS):
    """From `name:kind` pairs. A bare name is a measurement."""
    random = np.random.default_rng(0)
    makers = {
        "": lambda: random.normal(size=rows),
        "flag": lambda: (random.random(rows) < 0.2).astype(int),
        "yes": lambda: random.choice(["No", "Yes"], rows),
        "word": lambda: random.choice(["u", "v", "w"], rows),
        "sex": lambda: random.choice(["M", "F", "I"], rows),
        "score": lambda: random.integers(1, 6, rows),
        "code": lambda: random.integers(1, 4, rows),
        "year": lambda: random.integers(2007, 2010, rows),
        "id": lambda: [f"C{row}" for row in range(rows)],
        "sparse": lambda: random.choice(["", "u", "v"], rows, p=[0.8, 0.1, 0.1]),
        "tick": lambda: random.choice(["", "x"], rows, p=[0.9, 0.1]),
    }
    columns = {name: makers[kind]() for name, _, kind in (part.partition(":") for part in layout.split(","))}
    return table_from_frame("t", pl.DataFrame(columns))


@pytest.mark.parametrize(
    ("layout", "label"),
    [
        ("a,b", None),
        ("class:word", None),
        ("a,b:flag", "b"),
        ("a,b:word", "b"),
        ("a:word,b,c", "a"),
        ("a,b,quality:score", "quality"),
        ("Label:flag,a,b:word", "Label"),
        ("key:id,TARGET:flag,a,car:yes,flat:yes", "TARGET"),
        ("a,isFraud:flag,b", "isFraud"),
        ("a,y,is_fraud:flag", "is_fraud"),
        ("样本类别:word,岛:word,年份:year", "样本类别"),
        ("a,built:year", None),
        ("a,target,b:flag", None),
        ("a:word,b,y", None),
        ("x,y,b:word", "b"),
        ("q1:score,q2:score,q3:score", None),
        ("kind:sex,length,rings", None),
        ("age,job:word,sex:yes,hours,income:yes", "income"),
        ("a,FiveYearRelapse:flag", "FiveYearRelapse"),
        ("SEX:flag,a,default payment next month:flag", "default payment next month"),
        ("a,Churn Label:yes,Churn Reason:sparse", "Churn Label"),
        ("Age,Attrition:yes,Travel:word,OverTime:yes,Years", "Attrition"),
        ("key:id,Survived:flag,Pclass:code,Fare,Embarked:word", "Survived"),
        ("default:yes,a,loan:yes,poutcome:word,y:yes", "y"),
        ("class:word,a:yes,b:yes,c:yes", "class"),
        ("a,stroke:flag,comment:sparse,key:id", "stroke"),
        ("a,label:tick", "label"),
    ],
)
def test_an_evident_class_needs_no_question(layout, label):
    guess = guess_label(table_of(layout))
    assert (guess.best, guess.rivals) == (label, ())


@pytest.mark.parametrize(
    ("layout", "best", "rival"),
    [
        ("a,Class:word,target:flag", "target", "Class"),
        ("a,Class:word,b,satisfaction:yes", "Class", "satisfaction"),
        ("Species:word,a,virus:flag", "Species", "virus"),
        ("a,previous fraud:flag,b,status:yes", "previous fraud", "status"),
        ("a,died:flag,b,ticket class:word", "ticket class", "died"),
        ("a,risk class:word,b,smoker:yes", "smoker", "risk class"),
        ("a,default:flag,trade:word", "trade", "default"),
        ("a,failure:flag,belt:flag,fuse:flag", "failure", "fuse"),
        ("a,audited:flag,sepsis:flag", "sepsis", "audited"),
        ("type:yes,shape:word,ground:word", "type", "ground"),
        ("mpg,cylinders:score,weight,origin:code", "origin", "cylinders"),
        ("rooms,house value,coast:word", "coast", "coast"),
        ("ID,late:flag,a,b", "late", "late"),
        ("a,town:word,class:id", "town", "town"),
        ("acid,sugar,quality:score,colour:yes", "colour", "quality"),
        ("a,remark:tick", "remark", "remark"),
        ("a,left:flag,hours", None, "left"),
        ("a,attack:word,level", None, "attack"),
        ("a,y,b:flag", None, "b"),
        ("height,weight,gender:yes", None, "gender"),
    ],
)
def test_a_doubtful_class_is_asked_about(layout, best, rival):
    guess = guess_label(table_of(layout))
    assert guess.best == best
    assert rival in [candidate.name for candidate in guess.rivals]
    assert best in (None, guess.rivals[0].name)


def test_candidates_come_with_their_counts_largest_first(read):
    table = read("a,Class,target\n" + "1.5,eco,1\n" * 3 + "2.5,first,0\n" * 5 + "2.5,eco,0\n" * 4)
    assert [(each.name, list(each.sizes.items())) for each in guess_label(table).rivals] == [
        ("target", [("0", 9), ("1", 3)]),
        ("Class", [("eco", 7), ("first", 5)]),
    ]


def test_the_same_classes_in_another_spelling_are_no_rival(read):
    guess = guess_label(read("a,Churn Label,Churn Value\n" + "1.5,Yes,1\n2.5,No,0\n" * 9))
    assert (guess.best, guess.rivals) == ("Churn Value", ())


def test_a_class_too_rare_for_the_probe_is_found():
    hit = np.zeros(200_000)
    hit[[77_777, 150_001]] = 1
    table = table_from_frame("t", pl.DataFrame({"a": np.arange(200_000) / 7, "hit": hit}))
    assert guess_label(table).best == "hit"


def test_an_amount_that_is_nearly_always_zero_is_no_class():
    claim = np.zeros(200_000)
    claim[::2000] = np.arange(100)
    table = table_from_frame("t", pl.DataFrame({"a": np.arange(200_000) / 7, "claim": claim}))
    assert (guess_label(table).best, guess_label(table).rivals) == (None, ())


@pytest.mark.parametrize("dtype", [pl.Int8, pl.Boolean])
@pytest.mark.parametrize(
    ("columns", "label", "names", "asks"),
    [
        (["class_A", "class_B", "class_C"], "class", ("A", "B", "C"), False),
        (["Y1", "Y2", "Y3"], "Y", ("1", "2", "3"), False),
        (["city_Oslo", "city_Bern", "city_Baku"], "city", ("Oslo", "Bern", "Baku"), True),
        (["Stain", "Strain", "Stud"], "Stain..Stud", ("Stain", "Strain", "Stud"), True),
    ],
)
def test_one_hot_columns_are_one_class_column(dtype, columns, label, names, asks):
    codes = np.arange(50_000) % 2
    codes[31_111] = 2
    indicators = {name: pl.Series(codes == code).cast(dtype) for code, name in enumerate(columns)}
    table = table_from_frame("t", pl.DataFrame({"a": np.arange(len(codes)) / 7, **indicators}))
    guess, classes = guess_label(table), classes_named(table, label.upper())
    assert (guess.best, bool(guess.rivals)) == (label, asks)
    assert (classes.label, classes.names, classes.columns) == (label, names, tuple(columns))
    np.testing.assert_array_equal(classes.codes, codes)
    assert label_choices(table) == ["a", label, *columns]


@pytest.mark.parametrize(
    ("counts", "missing", "sizes"),
    [
        ({"None": 60, "1": 20, "2": 10, "": 2}, None, {"None": 60, "1": 20, "2": 10, None: 2}),
        ({"1": 60, "none": 20, "2": 10}, None, {"1": 60, "none": 20, "2": 10}),
        ({"None": 60, "1": 20, "2": 10}, ("None",), {None: 60, "1": 20, "2": 10}),
        ({"0": 60, "1": 20, "None": 9}, None, {"0": 60, "1": 20, None: 9}),
        ({"": 60, "fraud": 5}, None, {"(blank)": 60, "fraud": 5}),
        ({"": 60, "1": 5}, None, {"(blank)": 60, "1": 5}),
        ({"": 60, "yes": 5, "no": 9}, None, {None: 60, "yes": 5, "no": 9}),
        ({"": 5, "ok": 60}, None, {None: 5, "ok": 60}),
    ],
)
def test_none_and_blank_as_classes(read, counts, missing, sizes):
    text = "a,class\n" + "".join(f"1.5,{value}\n" * count for value, count in counts.items())
    classes = classes_named(read(text, missing=missing), "class", missing)
    names = [*classes.names, None]
    assert {names[code]: n for code, n in zip(*np.unique_counts(classes.codes), strict=True)} == sizes
