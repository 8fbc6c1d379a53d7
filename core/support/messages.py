"""Text for users, kept as a template and its values so that the window can translate it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any


class _PluralFormatter(Formatter):
    """Adds one format spec: `{count:row|rows}` picks the word that suits the count."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[value != 1]
        return str(super().format_field(value, format_spec))


_FORMATTER = _PluralFormatter()


@dataclass(frozen=True, init=False)
class Message:
    """The template must be a string literal: the translation catalogue is collected from the source."""

    template: str
    values: Mapping[str, Any] = field(hash=False)

    def __init__(self, template: str, /, **values: Any) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "values", values)

    def render(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return _FORMATTER.vformat(translate(self.template), (), values)

    def __str__(self) -> str:
        return self.render(str)


@dataclass(frozen=True)
class Remedy:
    """A button beside a note: its caption, and the settings that pressing it changes.

    With no changes, it opens the import settings.
    """

    caption: Message
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Note:
    """Something that was left out, filled in or repaired."""

    message: Message
    remedy: Remedy | None = None
    needs_decision: bool = False
    """It stays in sight in the window, where other notes fold away behind their count."""

    def __str__(self) -> str:
        return str(self.message)


def quoted(names: list[str] | tuple[str, ...], most: int = 6) -> str:
    """Names as a short list for a message: “a”, “b”, … (+3)."""
    shown = ", ".join(f"“{name[:60]}”" for name in names[:most])
    return shown if len(names) <= most else f"{shown}, … (+{len(names) - most:,})"
