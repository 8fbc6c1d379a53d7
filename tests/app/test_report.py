import re
import shutil
import subprocess
from datetime import date
from html import unescape

import numpy as np
import polars as pl
import pytest

from app.report.document import write_report
from app.report.drawing import draw_pictures
from app.report.findings import Findings, studied
from app.report.markup import PAGE_WIDTH, section, tag
from app.report.paging import pages
from app.report.summary import count_table, first_page
from core.analysis.pipeline import Pipeline
from core.settings.declarations import Settings
from core.support.progress import unwatched

MEASURES = [f"measure{number:02}" for number in range(35)]
OPTIONS = {"label": "outcome", "components": "6", "covariance": "diagonal", "method": "random", "folds": 2}


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    random = np.random.default_rng(0)
    frame = pl.DataFrame(random.normal(size=(1000, 35)).round(3), schema=MEASURES).with_columns(
        site=pl.Series(["a", "b", "c", "closed"] * 250),
        outcome=pl.Series(["well"] * 800 + ["<b>ill"] * 200),
    )
    path = tmp_path_factory.mktemp("report") / "visits.csv"
    frame.write_csv(path)
    return path


@pytest.fixture(scope="module")
def written(visits, qapp):
    settings = Settings(
        **OPTIONS, where="site!=closed", holdout="20%", keep="1/4", cluster_names="2=<i>frail"
    )
    study = studied(Findings(Pipeline(visits).analyse(settings), visits), unwatched)
    list(draw_pictures(study, pictures := {}))
    for suffix in (".html", ".pdf"):
        write_report(study, pictures, visits.with_suffix(suffix), unwatched)
    return visits.with_suffix(".html").read_text(encoding="utf-8"), visits.with_suffix(".pdf")


def tables_in(page):
    return [
        [
            list(map(unescape, re.findall("<t[dh] [^>]*>(.*?)</t", row, re.DOTALL)))
            for row in table.split("<tr>")[1:]
        ]
        for table in re.findall("<table.*?</table>", page, re.DOTALL)
    ]


def test_the_rows_add_up(written):
    assert tables_in(written[0])[0] == [
        ["Class", "In the file", "Excluded", "Held out", "Removed", "Kept"],
        ["well", "800", "200", "120", "360", "120"],
        ["<b>ill", "200", "50", "30", "0", "120"],
        ["Total", "1,000", "250", "150", "360", "240"],
    ]


@pytest.mark.parametrize(("keep", "answer"), [("95%", "Yes"), (10, "Only roughly")])
def test_a_sample_is_called_good_only_when_its_columns_are_close(visits, keep, answer):
    settings = Settings(**OPTIONS | {"label": "none"}, columns=MEASURES[:2], keep=keep)
    page = "".join(first_page(studied(Findings(Pipeline(visits).analyse(settings), visits), unwatched)))
    assert f'"answer">{answer}:' in page and "no classifier was trained" in page


def test_many_classes_are_summed_around_the_rarest(tmp_path):
    labels = np.repeat([*"abcdefghi", ""], [90, 80, 70, 60, 50, 40, 30, 20, 5, 10])
    values = np.random.default_rng(0).normal(size=len(labels))
    pl.DataFrame({"x": values, "y": labels}).write_csv(tmp_path / "many.csv")
    analysis = Pipeline(tmp_path / "many.csv").analyse(Settings(label="y", components="1", method="random"))
    lines = [line[:2] for line in count_table(analysis, 6)[1]]
    assert lines[3:] == [["d", "60"], ["5 other classes", "150"], ["i", "5"], ["Total", "455"]]


def test_the_report_leaves_a_long_check_of_many_classes_to_the_user(tmp_path):
    frame = pl.DataFrame(np.random.default_rng(0).normal(size=(6000, 10)))
    frame.with_columns(y=pl.format("c{}", pl.int_range(6000) % 40)).write_csv(source := tmp_path / "many.csv")
    analysis = Pipeline(source).analyse(Settings(label="y", classes="c0", components="1", method="random"))
    assert "Run the classifier check" in str(studied(Findings(analysis, source), unwatched).why_unchecked)


def test_no_column_or_cluster_is_dropped_from_a_table(written):
    tables = tables_in(written[0])
    means = {
        (row[0], cluster)
        for headings, *rows in tables
        for row in rows
        for cluster, cell in zip(headings, row, strict=True)
        if "±" in cell and headings[0] == "Cluster"
    }
    assert means == {(name, each) for name in MEASURES for each in ("1", "2 <i>frail", "3", "4", "5", "6")}
    assert {row[0] for headings, *rows in tables if headings[0] == "Column" for row in rows} >= set(MEASURES)
    assert "<i>" not in written[0] and "<b>" not in written[0]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_the_first_page_answers_a_manager_and_every_page_is_dated_and_numbered(written):
    printed = subprocess.run(["pdftotext", written[1], "-"], capture_output=True, check=True).stdout.decode()
    texts = [" ".join(page.split()) for page in printed.split("\f")[:-1]]
    for said in ("What was done", "site!=closed", "Is the sample good?", "Gradient boosting", "240 kept"):
        assert said.replace(" ", "") in texts[0].replace(" ", "")
    assert len(texts) > 3
    for number, text in enumerate(texts, 1):
        assert f"Page {number} of {len(texts)}" in text and date.today().isoformat() in text


def test_a_section_moves_to_the_next_page_whole_and_a_long_one_runs_on(qapp):
    def lines(count):
        return section(tag("h2", "Heading"), *[tag("p", "line")] * count)

    laid_out = pages([lines(25), lines(25), lines(2), lines(60), lines(1)], str, unwatched)
    assert [[(each.top > 0, each.part) for each in page] for page in laid_out] == [
        [(False, 0)], [(False, 0), (True, 0)], [(False, 0)], [(False, 1)], [(False, 0)],
    ]  # fmt: skip


def test_a_table_that_is_too_wide_shrinks_to_the_page(qapp):
    cells = f"<table><tr>{'<td style="white-space: nowrap">1,000 → 2,000</td>' * 12}</tr></table>"
    ((wide, plain),) = pages([section(cells), section(tag("p", "line"))], str, unwatched)
    assert wide.document.size().width() > 1.2 * PAGE_WIDTH and plain.scale == 1
    assert wide.document.size().width() * wide.scale == pytest.approx(PAGE_WIDTH, abs=5)
