"""Undo and redo of settings."""

from dataclasses import dataclass

from core.settings.declarations import Settings
from core.support.messages import Message


@dataclass(frozen=True)
class _Step:
    settings: Settings
    title: Message | None = None
    gesture: object = None


class History:
    def __init__(self, settings: Settings) -> None:
        self._steps = [_Step(settings)]
        self._position = 0

    @property
    def settings(self) -> Settings:
        return self._steps[self._position].settings

    @property
    def undo_title(self) -> Message | None:
        return self._steps[self._position].title

    @property
    def redo_title(self) -> Message | None:
        following = self._steps[self._position + 1 :]
        return following[0].title if following else None

    def push(self, settings: Settings, title: Message, gesture: object = None) -> None:
        """Changes that share a gesture, such as one drag of the slider, are undone together."""
        if gesture is None or gesture is not self._steps[self._position].gesture:
            self._position += 1
        self._steps[self._position :] = [_Step(settings, title, gesture)]

    def move(self, steps: int) -> None:
        self._position = min(max(self._position + steps, 0), len(self._steps) - 1)

    def retract(self) -> None:
        """Forgets the last change, so that Redo does not offer it."""
        self.move(-1)
        del self._steps[self._position + 1 :]
