"""The memory of one stage of the pipeline."""

from collections.abc import Callable
from typing import Any

from core.support.compiling import working_seconds


class Latest[Value]:
    """The last value of a stage, with what it was made from and how long that took."""

    def __init__(self) -> None:
        self._entry: tuple[Any, Value] | None = None
        self.seconds = 0.0

    def get(self, inputs: Any, compute: Callable[[], Value]) -> Value:
        if self._entry is None or self._entry[0] != inputs:
            start = working_seconds()
            self._entry = inputs, compute()
            self.seconds = working_seconds() - start
        return self._entry[1]
