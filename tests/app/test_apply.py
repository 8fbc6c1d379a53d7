import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

from app.cli.apply import run_apply
from app.launch import main
from core.support.errors import InputError

FIXTURES = Path(__file__).parents[1] / "fixtures"
CENTRES = np.array([(0, 0, 0), (6, 5, 100), (-6, 7, 200)])


def month(seed, sizes, gaps=0.0):
    random = np.random.default_rng(seed)
    blob = random.permutation(np.repeat(np.arange(3), sizes))
    points = (CENTRES[blob] + random.normal(0, (1, 1, 30), (len(blob), 3))).round(3)
    points[random.random(points.shape) < gaps] = np.nan
    frame = pl.DataFrame(points, ["x", "y", "balance"], nan_to_null=True).fill_nan(None)
    labels = np.where(random.random(len(blob)) < 0.1, "yes", "no")
    return frame.with_columns(churn=pl.Series(labels)), blob


def save(folder, frame, *options):
    frame.write_csv(folder / "january.csv")
    outputs = [
        "-o",
        str(folder / "all.csv"),
        "--rows",
        "all",
        "--annotate",
        "--record",
        str(folder / "r.json"),
    ]
    assert main(["sample", str(folder / "january.csv"), *outputs, *options]) == 0
    return pl.read_csv(folder / "all.csv", infer_schema_length=None)


def apply(folder, frame=None, record=None, **changes):
    path = folder / ("january.csv" if frame is None else "february.csv")
    if frame is not None:
        frame.write_csv(path)
    lines = run_apply(record or folder / "r.json", path, folder / "out.csv", changes)
    return pl.read_csv(folder / "out.csv", infer_schema_length=None), "\n".join(lines)


def posteriors(group, points):
    parts = zip(group["weights"], group["means"], group["covariances"], strict=True)
    return softmax([np.log(w) + multivariate_normal(m, c).logpdf(points) for w, m, c in parts], axis=0)


@pytest.mark.parametrize(
    "options", [(), ("--holdout", "25%"), ("--covariance", "diagonal", "--where", "y<7")]
)
def test_the_original_file_gets_its_saved_components_gaps_included(tmp_path, options):
    saved = save(tmp_path, month(0, (500, 300, 200), gaps=0.15)[0], "--label", "churn", *options)
    out, _ = apply(tmp_path)
    saved = saved.filter(pl.col("component").is_not_null())
    again = out[saved["source_row"] - 1]
    assert saved.height > 400 and out.height == 1000
    assert again["component"].equals(saved["component"]) and again["posterior"].equals(saved["posterior"])
    assert out.filter(churn="yes")["component"].is_null().all()


def test_next_month_keeps_the_numbers_and_names_and_shows_what_moved(tmp_path):
    save(tmp_path, month(0, (500, 300, 200))[0], "--components", "3", "--cluster-names", "1=savers")
    (tmp_path / "january.csv").unlink()
    frame, blob = month(1, (100, 600, 300))
    frame[[4, 9], "x"] = [40.0, 90.0]
    shuffled = frame.select("churn", "balance", pl.col("y").alias("Y"), pl.lit("?").alias("extra"), "x")
    out, text = apply(tmp_path, shuffled.with_columns(churn=pl.lit("no")))
    group = json.loads((tmp_path / "r.json").read_text())["groups"][0]
    expected = posteriors(group, frame.drop("churn").to_numpy())
    np.testing.assert_array_equal(out["component"], expected.argmax(axis=0) + 1)
    np.testing.assert_allclose(out["posterior"], expected.max(axis=0), rtol=1e-6)
    assert set(out.filter(blob == 0)["cluster_name"].drop_nulls()) == {"savers"}
    assert out.filter(component=1).height == out["cluster_name"].count() == pytest.approx(100, abs=2)
    assert out["fits_no_cluster"][[4, 9]].to_list() == [1, 1] and out["fits_no_cluster"].sum() < 8
    assert "Least likely: row 10, 5" in text
    assert f"{out['cluster_name'].count() / 1000:.1%}  1 savers" in text


def test_the_column_that_moved_comes_first(tmp_path):
    frame = month(0, (500, 300, 200))[0].with_columns(
        plan=pl.Series(["basic", "basic", "basic", "gold"] * 250)
    )
    save(tmp_path, frame, "--label", "none")
    _, text = apply(tmp_path, frame.with_columns(plan=pl.lit("gold"), y=pl.col("y") + 1))
    first, second = text.split("moved most:\n")[1].splitlines()[:2]
    assert "plan = basic: 75.0% → 0.0%" in first
    assert second.strip().startswith("y:") and f"{1 / frame['y'].std(ddof=0):+.2f}" in second


def test_rows_without_a_label_are_told_whose_mixture_they_got(tmp_path):
    frame, blob = month(0, (400, 350, 300))
    save(tmp_path, frame)
    out, text = apply(tmp_path, frame.drop("churn"))
    assert "the mixture of class “no” was used" in text and set(out["mixture_class"]) == {"no"}
    labels = np.array(["a", "b", "c"])[blob]
    save(tmp_path, frame.with_columns(churn=pl.Series(labels)), "--classes", "a,b,c")
    out, text = apply(tmp_path, frame.drop("churn"))
    assert out["mixture_class"].to_list() == labels.tolist()
    assert "“a” 400, “b” 350, “c” 300" in text


def test_a_few_rows_with_an_empty_column_are_filled_from_the_mixture(tmp_path):
    frame, blob = month(0, (500, 300, 200))
    save(tmp_path, frame.with_columns(pl.col("balance") + 5000), "--label", "none", "--components", "3")
    out, text = apply(tmp_path, frame.head(6).with_columns(balance=None))
    assert out["component"].to_list() == (blob[:6] + 1).tolist() and not out["fits_no_cluster"].sum()
    assert "6 missing" in text


def test_categories_are_matched_by_their_words(tmp_path):
    random = np.random.default_rng(0)
    kind, words = random.integers(0, 2, 300), np.array(["p", "q", "r", "s"])
    frame = pl.DataFrame({name: words[2 * kind + random.integers(0, 2, 300)] for name in "abc"})
    save(tmp_path, frame, "--label", "none", "--components", "2")
    record = json.loads((tmp_path / "r.json").read_text())
    means = [[0.5 * (name[-1] in own) for name in record["features"]] for own in ("pq", "rs")]
    record["groups"][0] |= {"weights": [0.5, 0.5], "means": means, "covariances": [np.eye(9).tolist()] * 2}
    (tmp_path / "r.json").write_text(json.dumps(record))
    for descending in (False, True):
        out, _ = apply(tmp_path, frame.with_row_index().sort("a", "b", "c", descending=descending))
        assert out["component"].to_list() == (kind[out["index"]] + 1).tolist()


@pytest.mark.parametrize(
    "path", [FIXTURES / "record-format-1.json", *FIXTURES.glob("format-1/*.json")], ids=lambda path: path.stem
)
def test_a_format_1_record_gives_back_the_sizes_of_its_clusters(tmp_path, path):
    record = json.loads(path.read_text())
    run_apply(path, path.parent / record["source"]["path"], tmp_path / "out.csv", {})
    out = pl.read_csv(tmp_path / "out.csv", infer_schema_length=None)
    for group in record["groups"]:
        rows = out.filter(pl.col(record["label"]).str.to_lowercase() == group["class"].lower())
        complete = rows.drop_nulls(record["features"])
        expected = posteriors(group, complete[record["features"]].to_numpy()).argmax(axis=0) + 1
        np.testing.assert_array_equal(complete["component"], expected)
        if not record["rows_in_test_set"]:
            sizes = pl.DataFrame(group["strata"]).group_by("component").agg(pl.sum("rows_in"))
            assert dict(rows["component"].value_counts().rows()) == dict(sizes.rows())


def test_unusable_input_is_explained(tmp_path):
    frame, _ = month(0, (200, 100, 100))
    save(tmp_path, frame)
    with pytest.raises(InputError, match="does not have: “y”"):
        apply(tmp_path, frame.drop("y"))
    with pytest.raises(InputError, match=r"“y” held numbers"):
        apply(tmp_path, frame.with_columns(y=pl.lit("tall")))
    record = json.loads((tmp_path / "r.json").read_text())
    (tmp_path / "r.json").write_text(json.dumps({**record, "features": ["x"]}))
    with pytest.raises(InputError, match="damaged"):
        apply(tmp_path, frame)
    assert not (tmp_path / "out.csv").exists()
