"""The names that users give to clusters. Imports nothing heavy."""

from collections.abc import Sequence

from core.analysis.targets import find_class
from core.analysis.values import Analysis
from core.settings.declarations import Settings
from core.support.errors import InputError
from core.support.messages import Message, Note, quoted

Classes = Sequence[str | None]
"""The classes that have a mixture, largest first."""


def cluster_names(analysis: Analysis, class_name: str | None) -> tuple[str, ...]:
    """A name for each of the class's clusters, empty where it has none."""
    classes = [group.name for group in analysis.groups]
    components = analysis.groups[classes.index(class_name)].fitted.search.best.mixture.components
    return names_among(analysis.settings, classes, class_name, components)


def names_among(
    settings: Settings, classes: Classes, class_name: str | None, components: int
) -> tuple[str, ...]:
    given = {_cluster(key, classes): name for key, name in settings.cluster_names}
    return tuple(given.get((class_name, index), "") for index in range(components))


def cluster_title(index: int, name: str) -> str:
    """The cluster's number, from 1, and its name if it has one."""
    return f"{index + 1} {name}".rstrip()


def renamed(
    settings: Settings, classes: Classes, class_name: str | None, index: int, name: str
) -> tuple[tuple[str, str], ...]:
    """The new value of the setting. An empty name removes the old one."""
    others = [pair for pair in settings.cluster_names if _cluster(pair[0], classes) != (class_name, index)]
    key = f"{index + 1}" if class_name is None else f"{class_name}:{index + 1}"
    name = " ".join(name.split())
    return (*others, (key, name)) if name else tuple(others)


def name_notes(analysis: Analysis) -> tuple[Note, ...]:
    """Tells of names that belong to no cluster."""
    counts = {group.name: group.fitted.search.best.mixture.components for group in analysis.groups}
    clusters = {(name, index) for name, count in counts.items() for index in range(count)}
    unused = [key for key, _ in analysis.settings.cluster_names if _cluster(key, [*counts]) not in clusters]
    if not unused:
        return ()
    message = Message(
        "There is no cluster {keys}, so {count:its name is|their names are} not used.",
        keys=quoted(unused),
        count=len(unused),
    )
    return (Note(message),)


def _cluster(key: str, classes: Classes) -> tuple[str | None, int] | None:
    """A key is "no:2", or "2" for the largest class."""
    written_class, _, number = key.rpartition(":")
    try:
        owner = find_class(written_class, dict.fromkeys(classes, 0)) if written_class else classes[0]
        return owner, int(number) - 1
    except InputError, ValueError:
        return None
