import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ks_2samp

from core.analysis.pipeline import Pipeline
from core.analysis.size_curve import Size, SizeCurve, curve_from_record, curve_to_record
from core.check.sizes import find_sizes
from core.settings.declarations import Settings, overridden
from core.support.errors import InputError

QUICK = Settings(components=(1, 1), folds=2)


def pasted(**columns):
    return Pipeline(
        "\n".join("\t".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])
    )


def curve_of(own, random):
    sizes = [Size(10**power, 10**power, *each) for power, each in enumerate(zip(own, random, strict=True), 1)]
    return SizeCurve(QUICK, (), False, 10 ** (len(own) + 1), sizes=tuple(sizes), finished=True)


def test_the_smallest_size_within_the_tolerance_is_worth_what_random_rows_need():
    curve = curve_of([0.2, 0.02, 0.005, 0.001], [0.3, 0.1, 0.03, 0.01])
    assert [curve.enough(tolerance).rows for tolerance in (0.5, 0.02, 0.01)] == [10, 100, 1000]
    assert curve.worth(curve.enough(0.02)) == 3200  # Halfway from 1,000 to 10,000, on a log scale.
    assert curve.enough(0.0001) is None
    assert "No size up to 10,000 rows is enough" in str(curve.verdict(0.0001))


def test_a_lucky_small_size_is_not_enough():
    assert curve_of([0.005, 0.06, 0.03, 0.004], [0.1] * 4).enough(0.01).rows == 10_000


def test_without_a_class_quality_is_the_worst_columns_distance():
    x, y = np.random.default_rng(0).normal(size=(2, 1500)).round(5)
    pipeline, seen = pasted(x=x, y=y), []
    curve = find_sizes(pipeline.prepare(QUICK), QUICK, seen.append)
    assert [size.rows for size in curve.sizes] == [10, 20, 50, 100, 200, 500, 1000]
    assert [len(each.partial.sizes) for each in seen if each.partial] == [1, 2, 3, 4, 5, 6, 7]
    enough = curve.enough(0.03)
    adopted = overridden(QUICK, curve.changes(enough.keep))
    rows = pipeline.analyse(adopted).kept_rows
    assert len(rows) == enough.rows < curve.worth(enough)
    assert enough.own == pytest.approx(max(ks_2samp(each, each[rows]).statistic for each in (x, y)))
    assert curve.holds_for(adopted) and not curve.holds_for(replace(adopted, seed=1))


def test_with_classes_quality_rises_to_that_of_all_rows_and_survives_the_record():
    labels = np.repeat(["a", "b", "c"], [700, 600, 100])
    x, y = (np.random.default_rng(0).normal(size=(2, 1400)) + 1.5 * (labels == "c")).round(5)
    settings, pipeline = replace(QUICK, ratio=1.0, label="kind"), pasted(x=x, y=y, kind=labels)
    curve = find_sizes(pipeline.prepare(settings), settings)
    # The classes are 1.5√2 deviations apart, at 13 to 1.
    assert curve.all_rows_quality == pytest.approx(0.62, abs=0.12)
    assert curve.sizes[-1].own == pytest.approx(curve.all_rows_quality, abs=0.02)
    assert (curve.minority, curve.reduced, curve.all_rows, curve.sizes[0].rows) == ("c", ("a", "b"), 1300, 20)
    assert pipeline.analyse(overridden(settings, curve.changes(50))).kept_sizes == {
        "a": 50,
        "b": 50,
        "c": 100,
    }
    reopened = curve_from_record(json.loads(json.dumps(curve_to_record(curve, settings))), settings)
    assert reopened.verdict(0.05) == curve.verdict(0.05)


def test_a_tiny_table_is_refused_in_words():
    with pytest.raises(InputError, match="too few rows, 8,"):
        find_sizes(pasted(x=np.arange(8) / 7).prepare(QUICK), QUICK)
