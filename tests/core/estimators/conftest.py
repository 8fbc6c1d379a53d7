import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def loans():
    """600 rows with every kind of column, gaps, and an index of its own. 60 of them are late."""
    random = np.random.default_rng(0)
    late = random.permutation(600) < 60
    frame = pd.DataFrame(
        {
            "id": np.arange(1000, 1600),
            "income": (random.lognormal(10, 0.5, 600) - 3000 * late).round(2),
            "age": pd.array(random.integers(18, 80, 600), "Int16"),
            "score": (random.normal(size=600) + 2 * late).round(3),
            "region": pd.Categorical(random.choice(["north", "south", "east"], 600)),
            "job": random.choice(["clerk", "nurse", "cook"], 600),
            "owner": random.random(600) < 0.3,
            "opened": pd.Timestamp("2020-01-01", tz="UTC")
            + pd.to_timedelta(random.integers(900, size=600), "D"),
            "remark": [f"call number {n} went well" for n in range(600)],
            "patient": random.integers(150, size=600),
            "status": np.where(late, "late", "paid"),
        }
    )
    for name in ("income", "age", "region", "job", "opened"):
        frame.loc[random.random(600) < 0.05, name] = None
    return frame.set_axis(pd.Index(random.permutation(600) * 2, name="key"))
