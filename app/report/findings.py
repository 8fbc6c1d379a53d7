"""What a report is about, and the slow work that it needs before anything is drawn."""

from dataclasses import dataclass, replace

from core.analysis.clusters.profiles import Profiles, profile_clusters
from core.analysis.scores import Check
from core.analysis.size_curve import SizeCurve
from core.analysis.values import Analysis, Origin, SampledGroup
from core.pictures.scene import Scene, final_scene
from core.support.errors import InputError
from core.support.messages import Message
from core.support.progress import Checkpoint, Progress

WRITING = Message("Writing the report…")
PICTURED_CLASSES = 12
"""The largest ones. The others get their tables only."""
_MOST_CHECKED_CELLS = 2_000_000
"""Rows × columns × classes after the first. Beyond this the check is long enough for the user to decide."""


@dataclass(frozen=True, eq=False)
class Findings:
    analysis: Analysis
    origin: Origin
    check: Check | None = None
    curve: SizeCurve | None = None


@dataclass(frozen=True, eq=False)
class StudiedClass:
    sampled: SampledGroup
    profiles: Profiles
    scene: Scene | None


@dataclass(frozen=True, eq=False)
class Study:
    findings: Findings
    classes: tuple[StudiedClass, ...]
    why_unchecked: Message | None


def studied(findings: Findings, checkpoint: Checkpoint) -> Study:
    analysis, classes = findings.analysis, []
    for index, sampled in enumerate(analysis.groups):
        checkpoint(Progress(WRITING))
        scene = final_scene(analysis, sampled) if index < PICTURED_CLASSES else None
        profiles = profile_clusters(analysis.prepared, sampled.fitted, checkpoint)
        classes.append(StudiedClass(sampled, profiles, scene))
    curve = findings.curve if findings.curve and findings.curve.finished else None
    findings = replace(findings, curve=curve)
    check = findings.check or _check(analysis, checkpoint)
    if isinstance(check, Message):
        return Study(findings, tuple(classes), check)
    return Study(replace(findings, check=check), tuple(classes), None)


def _check(analysis: Analysis, checkpoint: Checkpoint) -> Check | Message:
    """Or why there is none."""
    prepared = analysis.prepared
    if len(prepared.class_rows) < 2:
        return Message("There are no classes to tell apart, so no classifier was trained.")
    cells = sum(prepared.class_sizes.values()) * len(prepared.features.columns)
    if cells * (len(prepared.class_rows) - 1) > _MOST_CHECKED_CELLS:
        return Message(
            "Not measured, because that takes a while on so large a table. Run the classifier check and "
            "write the report again, or use “gaussieve check” with --report."
        )
    from core.check.cross_validation import run_check

    try:
        return run_check(prepared, analysis.settings, checkpoint, analysis)
    except InputError as error:
        return Message("Not measured. {reason}", reason=error.message)
