import numpy as np
import pytest


def _enclosed(lines, points):
    """By counting the crossings of a ray from each point."""
    inside = np.zeros(points.shape[1], bool)
    for line in lines:
        (x0, y0), (x1, y1) = line[:, :-1, None], line[:, 1:, None]
        leftwards = ((points[0] - x0) * (y1 - y0) - (points[1] - y0) * (x1 - x0)) * (y1 - y0) < 0
        inside ^= (((y0 > points[1]) != (y1 > points[1])) & leftwards).sum(axis=0) % 2 == 1
    return inside


@pytest.fixture
def enclosed():
    return _enclosed
