import numpy as np
import pytest

from core.sampling.correction import Correction, find_correction
from core.sampling.informative import leaning_plan, training_weights
from core.sampling.pilot import run_pilot
from core.sampling.plan import Plan
from core.support import threads
from core.support.errors import Cancelled


def two_normals(gap, sizes=(4000, 200)):
    random = np.random.default_rng(0)
    columns = list(random.normal(size=(3, sum(sizes))))
    columns[0][sizes[0] :] += gap
    return columns, np.split(np.arange(sum(sizes)), sizes[:1])


def test_rows_near_the_minority_score_highest():
    columns, class_rows = two_normals(2.5)
    pilot = run_pilot(columns, class_rows, 0)
    scores, position = pilot.scores(0), columns[0][:4000]
    assert pilot.lean > 0.8
    assert scores[position > 2].mean() > 20 * scores[position < 0].mean()


@pytest.mark.parametrize("minority", [3, 12, 200])
@pytest.mark.parametrize("seed", range(3))
def test_labels_of_pure_noise_leave_the_plan_alone(minority, seed):
    pilot = run_pilot(*two_normals(0, (600, minority)), seed)
    plan = Plan(np.array([50]))
    assert leaning_plan(plan, pilot.scores(0), pilot.lean) is plan


def test_copies_of_a_row_fool_the_pilot_unless_they_share_a_unit():
    columns, _ = two_normals(0, (500, 50))
    copies = [np.repeat(column, 5) for column in columns]
    class_rows = np.split(np.arange(2750), [2500])
    assert run_pilot(copies, class_rows, 0).lean > 0.9
    assert run_pilot(copies, class_rows, 0, units=np.arange(2750) // 5).lean == 0


def test_it_learns_from_levels_and_gaps_beside_wild_values():
    random = np.random.default_rng(0)
    level, number = random.integers(-1, 8, 3000), random.choice([np.nan, np.inf, -1e308, 1e308, 1.0], 3000)
    suspect = (level == 4) & np.isnan(number)
    is_rare = suspect & (random.random(3000) < 0.5)
    pilot = run_pilot([level, number], [np.flatnonzero(~is_rare), np.flatnonzero(is_rare)], 0)
    scores, suspect = pilot.scores(0), suspect[~is_rare]
    assert scores[suspect].min() > 2 * scores[~suspect].max()


def test_other_rows_and_the_number_of_threads_change_nothing(monkeypatch):
    columns, (majority, minority) = two_normals(2, (1000, 100))
    scores = run_pilot(columns, [majority[::2], minority], 7).scores(0)
    for column in columns:
        column[majority[1::2]] = 99
    monkeypatch.setattr(threads, "THREADS", 1)
    assert scores.any()
    assert (run_pilot(columns, [majority[::2], minority], 7).scores(0) == scores).all()


@pytest.mark.parametrize("class_rows", [[[0], [1]], [[0, 1, 2], []], [[0, 1, 2], [], [3]]])
def test_the_smallest_tables_give_no_lean(class_rows):
    pilot = run_pilot([np.arange(4.0)], [np.array(rows, int) for rows in class_rows], 0)
    assert pilot.lean == 0


def test_it_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        run_pilot(*two_normals(2), 0, cancel)


@pytest.mark.parametrize("seed", range(30))
def test_every_part_keeps_its_exact_count_and_no_band_goes_unrepresented(seed):
    random = np.random.default_rng(seed)
    size = int(random.choice([12, 300, 5000]))
    site, fixed = random.integers(4, size=size), random.random(size) < random.choice([0, 0.1])
    sizes, least = np.bincount(site, minlength=5), np.bincount(site[fixed], minlength=5)
    rows = least + np.rint((sizes - least) * random.choice([0, 0.01, 0.3, 0.99, 1], 5)).astype(int)
    scores = (255 * random.random(size) ** random.choice([0.2, 8])).astype(np.uint8)
    plan = leaning_plan(Plan(rows, site, fixed), scores, random.choice([0.2, 1]))
    kept = np.zeros(5, int)
    for band, count in enumerate(plan.rows):
        members = plan.part == band
        assert fixed[members].sum() <= count <= members.sum()
        if members.any():
            (own,) = set(site[members])
            kept[own] += count
            assert count or not rows[own]
    assert (kept == rows).all()


def test_high_scores_are_kept_more_densely():
    scores = np.repeat(np.array([0, 30, 200], np.uint8), [9000, 900, 100])
    plan = leaning_plan(Plan(np.array([500])), scores, 1)
    easy, middling, hard = (plan.rows / np.bincount(plan.part))[plan.part[[0, 9000, 9900]]]
    assert 0.01 < easy < 0.05 < middling < hard


def test_the_plain_correction_is_the_published_formula():
    q, beta = np.array([0.1, 0.5, 0.9]), 0.2
    repaired = Correction.of_shares([beta, 1]).applied(np.column_stack([1 - q, q]))[:, 1]
    assert repaired == pytest.approx(beta * q / (beta * q - q + 1))


def test_the_correction_finds_the_true_probabilities_where_one_number_cannot():
    from sklearn.linear_model import LogisticRegression

    columns, class_rows = two_normals(2.5, (20_000, 1000))
    pilot = run_pilot(columns, class_rows, 0)
    plan = leaning_plan(Plan(np.array([1000])), pilot.scores(0), pilot.lean)
    chance = np.append((plan.rows / np.bincount(plan.part))[plan.part], np.ones(1000))
    rows = np.flatnonzero(np.random.default_rng(0).random(21_000) < chance)
    weights, points = 1 / chance[rows], np.column_stack(columns)
    model = LogisticRegression().fit(points[rows], rows >= 20_000, training_weights(weights))
    truth = 1 / (1 + 20 * np.exp(2.5**2 / 2 - 2.5 * columns[0]))

    def error(correction):
        return abs(correction.applied(model.predict_proba(points))[:, 1] - truth).mean()

    found = find_correction(pilot, rows, weights, training_weights(weights))
    assert error(found) < 0.006 < 0.02 < error(Correction.of_shares([0.05, 1]))
