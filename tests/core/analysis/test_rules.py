"""Rules, splits and subjects, checked against plain polars on a table of hospital visits."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.outcomes import row_outcomes
from core.analysis.preparation import prepare
from core.analysis.reducer import Audience, Reducer
from core.analysis.rules import meeting
from core.analysis.splits import folds
from core.settings.choices import Method
from core.settings.conditions import parse_condition
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.support.progress import unwatched
from core.tables.reading import table_from_frame


def visits(patients=300, seed=0):
    random = np.random.default_rng(seed)
    patient = np.repeat(np.arange(patients), random.integers(1, 8, patients))
    site = random.choice(["North", "South", "East", "Tiny"], patients, p=[0.5, 0.3, 0.18, 0.02])
    ill = (random.random(patients) < 0.15) & (site != "Tiny")
    days = random.integers(0, 200, len(patient)).tolist()
    return pl.DataFrame(
        {
            "patient_id": 5000 + patient,
            "day": [date(2024, 1, 1) + timedelta(each) for each in days],
            "site": site[patient],
            "age": random.integers(5, 90, patients)[patient],
            "crp": random.normal(ill[patient] * 1.5).round(3),
            "audit": random.choice(["yes", "no"], len(patient), p=[0.04, 0.96]),
            "class": np.where(ill[patient], "ill", "well"),
        }
    )


VISITS = visits()
TABLE = table_from_frame("visits", VISITS)


def analysed(table=TABLE, **settings):
    settings = Settings(components=2, **settings)
    return Reducer(prepare(table, settings)).analyse(settings, unwatched, Audience(comparisons=False))


@pytest.mark.parametrize(
    ("typed", "expression"),
    [
        ("age>=18", pl.col("age") >= 18),
        ("AGE < 18", pl.col("age") < 18),
        ("age=40,41", pl.col("age").is_in([40, 41])),
        ("site=north,East", pl.col("site").is_in(["North", "East"])),
        ("site!=North", pl.col("site") != "North"),
        ("day<=2024-03-01", pl.col("day") <= date(2024, 3, 1)),
        ("crp!=", pl.col("crp").is_not_null()),
        ("#row=1,4-6", pl.int_range(pl.len()).is_in([0, 3, 4, 5])),
    ],
)
def test_conditions_meet_the_rows_that_polars_finds(typed, expression):
    assert meeting(TABLE, parse_condition(typed)).tolist() == VISITS.select(expression).to_series().to_list()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"where": "weight>1"}, "no column “weight”"),
        ({"where": "age>200"}, "No row meets the rule “age>200”"),
        ({"where": "age>old"}, "“old” is not one"),
        ({"where": "site>a"}, "holds text"),
        ({"where": "site=West"}, "no value “West”"),
        ({"where": "day>01/02/2024"}, "year first"),
        ({"where": "#row=0"}, "not a row"),
        ({"where": ["age>60", "age<30"]}, "contradict"),
        ({"where": "audit=no", "always_keep": "audit=yes"}, "contradict"),
        ({"within": "site:3"}, "cannot be cut"),
        ({"time": "site"}, "neither dates nor numbers"),
        ({"group": "none", "whole_subjects": True}, "needs a subject column"),
        ({"label": "none", "method": "informative"}, "needs a class column"),
    ],
)
def test_a_rule_that_cannot_work_is_explained(settings, cause):
    with pytest.raises(InputError, match=cause):
        analysed(**settings)


@given(
    st.fixed_dictionaries(
        {"method": st.sampled_from(Method), "seed": st.integers(0, 9)},
        optional={
            "where": st.just("age>=18"),
            "always_keep": st.just("audit=yes"),
            "within": st.just("site"),
            "time": st.just("day"),
            "group": st.just("patient_id"),
            "holdout": st.just("20%"),
            "ratio": st.just(1),
            "whole_subjects": st.just(True),
        },
    )
)
def test_any_combination_of_rules_keeps_every_promise(settings):
    analysis = analysed(**settings)
    outcomes, counts = row_outcomes(analysis), analysis.counts
    fates = np.array([outcomes.excluded, outcomes.in_test_set, outcomes.removed, outcomes.kept])
    assert (fates.sum(axis=0) == 1).all()
    assert fates.sum(axis=1).tolist() == [counts.excluded, counts.held_out, counts.removed, counts.kept]
    frame = VISITS.with_columns(kept=outcomes.kept, weight=outcomes.weight)
    training, testing = frame.filter(outcomes.kept | outcomes.removed), frame.filter(outcomes.in_test_set)

    if "where" in settings:
        assert frame.filter(~outcomes.excluded)["age"].min() >= 18
    if "always_keep" in settings:
        assert training.filter(audit="yes")["kept"].all()
    if "holdout" in settings and "time" in settings:
        assert training["day"].max() < testing["day"].min()
    if "time" not in settings or "group" in settings:
        assert not set(training["patient_id"]) & set(testing["patient_id"])
    if "whole_subjects" in settings:
        assert training.group_by("patient_id").agg(pl.col("kept").n_unique())["kept"].max() == 1

    cells = ["class", "site"] if "within" in settings else ["class"]
    totals = training.group_by(cells).agg(pl.len(), pl.sum("kept", "weight"))
    assert totals["kept"].min() >= 1
    assert totals["weight"].to_numpy() == pytest.approx(totals["len"].to_numpy())
    assert training.filter(pl.col("class") == "ill")["kept"].all()
    # The subjects of the rows to always keep may exceed the amount.
    may_exceed = {"always_keep", "whole_subjects"} <= settings.keys()
    if "ratio" in settings and settings["method"] is not Method.CLASSIC and not may_exceed:
        for site in totals.partition_by("site") if "within" in settings else [totals]:
            assert site["kept"].max() - site["kept"].min() <= (3 if "whole_subjects" in settings else 0)


def test_rows_to_always_keep_may_exceed_the_amount():
    analysis = analysed(always_keep="site=North", keep=50)
    assert analysis.kept_sizes["well"] == VISITS.filter(pl.col("class") == "well", site="North").height
    assert "exceed the amount" in " ".join(map(str, analysis.notes))


def test_ranges_thin_the_common_values_and_keep_the_rare_ends():
    price = np.random.default_rng(0).normal(size=3000)
    table = table_from_frame("prices", pl.DataFrame({"price": price, "size": price[::-1]}))
    kept = price[analysed(table, within="price@-2/2", keep=200).kept_rows]
    assert [(abs(kept) >= 2).sum(), (abs(kept) < 2).sum()] == [(abs(price) >= 2).sum(), 200]


def test_folds_keep_subjects_whole_and_classes_even():
    prepared = prepare(TABLE, Settings())
    assert prepared.subject == "patient_id" and "patient_id" not in prepared.features.columns
    splits = folds(prepared, Settings())
    assert sorted(np.concatenate([testing for _, testing in splits])) == list(range(VISITS.height))
    for training, testing in splits:
        assert not set(VISITS[training, "patient_id"]) & set(VISITS[testing, "patient_id"])
        for name, size in prepared.class_sizes.items():
            assert (VISITS[testing, "class"] == name).sum() == pytest.approx(size / 5, abs=4)


def test_folds_go_forward_in_time():
    settings = Settings(time="day", folds=3)
    splits = folds(prepare(TABLE, settings), settings)
    assert [VISITS[a, "day"].max() < VISITS[b, "day"].min() for a, b in splits] == [True] * 3


def held_out(frame):
    prepared = prepare(table_from_frame("t", frame), Settings(holdout="20%"))
    sides = frame.filter(prepared.in_training), frame[prepared.test_rows]
    return *sides, " ".join(map(str, prepared.notes))


def test_repeated_rows_stay_on_one_side():
    once = VISITS.select("age", "crp", "class")
    training, testing, notes = held_out(pl.concat([once] * 3))
    assert training.join(testing, on=["age", "crp"]).is_empty() and "stay on one side" in notes
    assert testing.height == pytest.approx(0.6 * once.height, abs=6)


def test_rows_that_agree_by_chance_are_split_freely():
    training, testing, notes = held_out(VISITS.select("site", "audit", "class"))
    assert testing.height == pytest.approx(0.2 * VISITS.height, abs=1) and "different cases" in notes
    assert "North" in set(training["site"]) & set(testing["site"])


def test_a_subject_with_most_rows_stays_whole_in_training():
    frame = VISITS.with_columns(pl.col("patient_id").clip(5180))
    _, testing, notes = held_out(frame)
    assert 5180 not in testing["patient_id"] and "It is not split" in notes
