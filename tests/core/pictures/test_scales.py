import numpy as np
import pytest

from core.pictures.scales import LogScale, bent, column_scale, derived_scale, is_needed

RANDOM = np.random.default_rng(0)
NORMAL = RANDOM.normal(size=10_000)


def test_a_positive_column_gets_a_plain_logarithm():
    values = np.exp(3 * NORMAL)
    offsets = column_scale(values).place(values) - np.log(values)
    assert np.ptp(offsets) < 1e-3


def test_zero_and_negative_values_keep_their_order_and_come_back():
    values = np.sort(np.append(NORMAL**3 * 1e4, 0))
    scale = column_scale(values)
    assert (np.diff(scale.place(values)) > 0).all()
    assert scale.value(scale.place(values)) == pytest.approx(values)


@pytest.mark.parametrize(
    ("values", "needed"),
    [(NORMAL, False), (RANDOM.random(10_000), False), (RANDOM.integers(0, 6, 10_000) / 1, False),
     (NORMAL + 30 * (RANDOM.random(10_000) < 0.1), False), (np.zeros(500), False),
     (np.exp(1.5 * NORMAL), True), (-np.exp(1.5 * NORMAL), True), (RANDOM.standard_cauchy(10_000), True)],
)  # fmt: skip
def test_long_tails_need_a_logarithm_and_distant_clusters_do_not(values, needed):
    assert is_needed(derived_scale(values), values) is needed
    assert is_needed(column_scale(values), values) is needed


def test_a_straight_line_is_bent_in_short_steps_and_stays_itself():
    scales = LogScale(0, 0.01), LogScale(5, 0.1)
    curve = bent(scales, np.array([[-100.0, 100, 100], [-199, 201, 0]]))
    x, y = (scale.value(row) for scale, row in zip(scales, curve, strict=True))
    assert np.abs(np.diff(curve)).max() <= 0.051
    assert (np.isclose(y, 2 * x + 1) | np.isclose(x, 100)).all()
    assert (x[0], y[-1]) == pytest.approx((-100, 0), abs=1e-9)
