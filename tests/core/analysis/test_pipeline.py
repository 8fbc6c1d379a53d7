from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from core.analysis.examples import EXAMPLES_BY_NAME
from core.analysis.export import plan_export
from core.analysis.pipeline import Pipeline
from core.settings.choices import ExportedRows, Method
from core.settings.declarations import DEFAULTS, Settings
from core.support.errors import Cancelled, InputError

THREE, IMBALANCED = EXAMPLES_BY_NAME["three-clusters"], EXAMPLES_BY_NAME["imbalanced"]


def test_three_clusters_are_found_and_classic_keeps_a_third_of_each_stratum():
    (group,) = Pipeline(THREE).analyse(Settings(method=Method.CLASSIC)).groups
    means = group.fitted.search.best.mixture.means
    assert means[np.argsort(means[:, 0])] == pytest.approx(np.array([[-4, -5], [1, 2], [4, -3]]), abs=0.15)
    strata = group.fitted.component * 3 + np.digitize(group.fitted.posterior, [0.4, 0.7], right=True)
    kept = np.bincount(strata[group.sample.positions], minlength=9)
    assert (kept == np.bincount(strata, minlength=9) // 3).all()
    assert group.comparison.refitted.means == pytest.approx(means, abs=0.3)


def test_the_default_keeps_a_third_of_the_majority_and_all_of_the_minority():
    analysis = Pipeline(IMBALANCED).analyse()
    classes = IMBALANCED.columns()["class"][analysis.kept_rows]
    assert ((classes == "common").sum(), (classes == "rare").sum()) == (3000, 600)


def test_only_the_stages_that_a_change_invalidates_run_again():
    pipeline = Pipeline(THREE)
    first = pipeline.analyse(DEFAULTS)
    fewer = pipeline.analyse(Settings(keep=300))
    assert fewer.groups[0].fitted is first.groups[0].fitted
    assert len(fewer.kept_rows) == 300
    refitted = pipeline.analyse(Settings(components=(2, 2)))
    assert refitted.prepared is first.prepared
    assert refitted.groups[0].fitted.search.best.mixture.components == 2
    assert (pipeline.analyse(DEFAULTS).kept_rows == first.kept_rows).all()


def test_a_cancelled_run_leaves_nothing_half_made():
    pipeline, calls = Pipeline(THREE), iter(range(3))

    def impatient(progress):
        if next(calls, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        pipeline.analyse(DEFAULTS, impatient)
    assert (pipeline.analyse().kept_rows == Pipeline(THREE).analyse().kept_rows).all()


def test_rows_without_a_class_are_kept(tmp_path):
    path = tmp_path / "t.csv"
    labels = ["a"] * 90 + [""] * 4 + ["b"] * 6
    path.write_text("x,class\n" + "".join(f"{np.sin(row):.4f},{label}\n" for row, label in enumerate(labels)))
    analysis = Pipeline(path).analyse()
    assert analysis.kept_rows[30:].tolist() == list(range(90, 100))
    assert any("4 rows have no class" in str(note) for note in analysis.notes)


def test_the_test_set_is_stratified_and_has_no_say_in_the_sample(tmp_path):
    columns, settings = IMBALANCED.columns(), Settings(holdout=Fraction(1, 5))

    def analyse():
        path = tmp_path / "t.csv"
        path.write_text(
            "a,b,c,class\n"
            + "".join(",".join(map(str, row)) + "\n" for row in zip(*columns.values(), strict=True))
        )
        return Pipeline(path).analyse(settings)

    first = analyse()
    test_rows = first.prepared.test_rows
    assert ((columns["class"][test_rows] == "rare").sum(), len(test_rows)) == (120, 1920)
    assert not set(test_rows) & set(first.kept_rows)
    columns["x1"][test_rows] += 1000
    assert (analyse().kept_rows == first.kept_rows).all()


@pytest.mark.parametrize("per_cluster", [False, True])
def test_an_export_of_all_rows_holds_each_row_once(tmp_path, per_cluster):
    settings = Settings(
        holdout=Fraction(1, 10), rows=ExportedRows.ALL, annotate=True, per_cluster=per_cluster
    )
    outputs = plan_export(Pipeline(IMBALANCED).analyse(settings), tmp_path / "out.csv.gz", settings)
    assert sorted(np.concatenate([output.rows for output in outputs])) == list(range(9600))
    clusters = ["out-cluster1", "out-cluster2", "out-cluster3", "out-other-rows"]
    names = [*(clusters if per_cluster else ["out"]), "out-test"]
    assert [output.path.name for output in outputs] == [f"{name}.csv.gz" for name in names]
    assert sum(output.added["weight"].sum() for output in outputs[:-1]) == pytest.approx(8640)


def test_annotations_agree_with_each_other(tmp_path):
    settings = Settings(rows=ExportedRows.ALL, annotate=True)
    (output,) = plan_export(Pipeline(THREE).analyse(settings), tmp_path / "out.csv", settings)
    added = output.added
    every = np.column_stack([added[f"posterior_{k}"] for k in (1, 2, 3)])
    assert every.sum(axis=1) == pytest.approx(1)
    assert (every.argmax(axis=1) + 1 == added["component"]).all()
    assert every.max(axis=1) == pytest.approx(added["posterior"])
    assert (added["source_row"][0], added["kept"].sum()) == (1, 1000)


def test_exporting_removed_rows_when_there_are_none_is_refused(tmp_path):
    settings = Settings(keep=Fraction(1))
    analysis = Pipeline(THREE).analyse(settings)
    with pytest.raises(InputError, match="No rows were removed"):
        plan_export(analysis, tmp_path / "out.csv", replace(settings, rows=ExportedRows.REMOVED))


@pytest.mark.parametrize(
    ("earlier", "settings"),
    [
        ("out-test.csv", DEFAULTS),
        ("out-cluster4.csv", Settings(per_cluster=True)),
        ("out-cluster1.csv", Settings(holdout=Fraction(1, 5))),
        ("out.csv", Settings(per_cluster=True, holdout=Fraction(1, 5))),
    ],
)
def test_an_export_never_leaves_an_earlier_part_that_no_longer_matches(tmp_path, earlier, settings):
    (tmp_path / earlier).write_text("earlier")
    analysis = Pipeline(THREE).analyse(settings)
    with pytest.raises(InputError, match=earlier):
        plan_export(analysis, tmp_path / "out.csv", settings)
    assert plan_export(analysis, tmp_path / "other.csv", settings)
