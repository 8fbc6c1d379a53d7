"""The failures that users are told about in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from core.support.messages import Message


class InputError(ValueError):
    """A file or a setting cannot be used. Takes a message template and its values, like `Message`."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.message = Message(template, **values)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.message.template, **self.message.values), ()


class ImportChoiceError(InputError):
    """The file may open with other import settings, so the window offers its import dialog."""


class SourceMovedError(InputError):
    """A record's data is not where it was, so the window offers to look for it."""


class Cancelled(Exception):
    """Raised by a checkpoint to unwind a job that is no longer wanted."""


@contextmanager
def memory_as_input_error() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            "This job does not fit in memory. Use fewer rows or columns, or close other programs."
        ) from None
