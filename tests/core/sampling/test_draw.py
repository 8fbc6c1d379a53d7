import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.sampling.draw import draw, weighted_sample
from core.sampling.plan import Plan
from core.sampling.space import Space
from core.sampling.strata import stratify
from core.settings.choices import Method
from core.support.errors import InputError

EDGES = (0.4, 0.7)


def group(size, components=3, axes=2, seed=0):
    random = np.random.default_rng(seed)
    component = random.choice(components, size, p=random.dirichlet(np.full(components, 0.5)))
    points = np.round(random.standard_normal((size, axes)), seed % 3).astype(np.float32)
    return stratify(component, random.random(size) ** 0.3, components, EDGES), Space(points)


def test_a_band_includes_its_upper_edge():
    strata = stratify(np.array([0, 0, 1, 1, 1]), np.array([0.4, 0.41, 0.7, 0.71, 1.0]), 3, EDGES)
    assert strata.band.tolist() == [0, 1, 1, 2, 2]
    assert strata.stratum.tolist() == [0, 1, 4, 5, 5]
    assert strata.counts.tolist() == [[1, 1, 0], [0, 1, 2], [0, 0, 0]]


@pytest.mark.parametrize("method", Method)
@given(st.integers(1, 1200), st.floats(0, 1), st.integers(1, 9), st.integers(0, 4), st.integers(0, 99))
def test_counts_uniqueness_weights_and_determinism(method, size, part, components, axes, seed):
    strata, space = group(size, components, axes, seed)
    rows = max(1, round(size * part))
    target = Plan(np.array([rows]))
    floors = strata.counts * rows // size
    if method is Method.CLASSIC and not floors.any():
        with pytest.raises(InputError, match="Keep more"):
            draw(method, strata, target, space, seed)
        return
    sample = draw(method, strata, target, space, seed)
    assert (np.diff(sample.positions) > 0).all()
    drawn = np.bincount(strata.stratum[sample.positions], minlength=strata.counts.size)
    assert drawn.tolist() == sample.counts.ravel().tolist()
    if method is Method.CLASSIC:
        assert (sample.counts == floors).all()
    else:
        assert len(sample.positions) == rows
        assert np.abs(sample.counts - strata.counts * rows / size).max() < 1
        assert np.abs(sample.counts.sum(1) - strata.counts.sum(1) * rows / size).max() < 1
    assert sample.weights.sum() == pytest.approx(size)
    assert sample.weights.min() >= 1
    assert (draw(method, strata, target, space, seed).positions == sample.positions).all()


def test_rows_of_an_unsampled_stratum_weigh_on_their_component_then_on_the_class():
    stratum = np.repeat([0, 1, 3, 5], [2, 18, 60, 20])
    strata = stratify(stratum // 2, stratum % 2, 3, (0.5,))
    kept = np.isin(np.arange(100), [2, 3, *range(20, 26)])
    weights = weighted_sample(strata, Plan(np.array([8])), kept).weights
    assert weights[[0, -1]] == pytest.approx([20 / 2 * 100 / 80, 60 / 6 * 100 / 80])


def test_random_favours_no_row():
    strata = stratify(np.arange(60) % 2, np.ones(60), 2, EDGES)
    samples = [draw(Method.RANDOM, strata, Plan(np.array([20])), None, seed) for seed in range(900)]
    times_kept = np.bincount(np.concatenate([sample.positions for sample in samples]))
    assert np.abs(times_kept - 300).max() < 4 * np.sqrt(900 * 2 / 9)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("axes", [1, 4])
def test_seeds_give_different_samples(method, axes):
    space = Space(np.random.default_rng(0).standard_normal((150, axes), np.float32))
    strata = stratify(np.zeros(150, int), np.ones(150), 1, EDGES)
    samples = {tuple(draw(method, strata, Plan(np.array([50])), space, s).positions) for s in range(6)}
    assert len(samples) == 6
