"""The analysis record: one JSON file that is the saved analysis, the result and the recipe."""

import json
import os
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.analysis.examples import EXAMPLES_BY_NAME, Example
from core.analysis.pipeline import Audience, Pipeline
from core.analysis.scores import Check, check_from_record, check_to_record
from core.analysis.values import Analysis, Origin, Prepared, SampledGroup
from core.settings.declarations import NO_LABEL, Settings, Stage, parse_settings
from core.support.arrays import Flags
from core.support.atomic import replacing
from core.support.errors import InputError, SourceMovedError
from core.support.messages import Message, Note, quoted
from core.support.progress import Checkpoint

FORMAT = 1
_CHOOSING_STAGES = (Stage.READ, Stage.PREPARE, Stage.FIT, Stage.SAMPLE)


@dataclass(frozen=True)
class Recipe:
    """What a record says about how to repeat its run, and what it found."""

    settings: Settings
    source_name: str
    source_sha256: str
    likely_paths: tuple[Path, ...]
    own_data: Example | str
    """An example or the pasted cells; empty when the data is a file."""
    needed_columns: tuple[str, ...]
    rows_out: int
    kept_bits: bytes
    check: Check | None

    def locate(self) -> Origin:
        if self.own_data:
            return self.own_data
        for path in self.likely_paths:
            if path.is_file():
                return path
        raise SourceMovedError(
            "The data of this analysis has moved: there is no file at “{path}”.", path=self.likely_paths[0]
        )

    def require_columns(self, prepared: Prepared) -> None:
        if absent := [name for name in self.needed_columns if name not in prepared.table.names]:
            raise InputError(
                "The saved analysis needs {count:a column|columns} that “{file}” does not have: {names}.",
                count=len(absent),
                file=prepared.table.source.name,
                names=quoted(absent),
            )

    def describes(self, prepared: Prepared, settings: Settings) -> bool:
        """Whether this is the saved run itself: the same data under the same settings."""
        same_data = prepared.table.source.sha256 == self.source_sha256
        return same_data and settings.of(*_CHOOSING_STAGES) == self.settings.of(*_CHOOSING_STAGES)

    def replay(
        self, pipeline: Pipeline, settings: Settings, checkpoint: Checkpoint, audience: Audience | None = None
    ) -> Analysis:
        """The saved run gets its saved rows, on any processor or release. Any other is drawn afresh."""
        prepared = pipeline.prepare(settings, checkpoint)
        saved = self._kept(prepared) if self.describes(prepared, settings) else None
        analysis = pipeline.analyse(settings, checkpoint, audience, saved)
        source = prepared.table.source
        if source.sha256 == self.source_sha256:
            return analysis
        if source.name == self.source_name:
            message = Message(
                "“{file}” has changed since the analysis was saved, so the rows may differ.", file=source.name
            )
        else:
            message = Message(
                "The settings saved for “{saved}” were applied to other data, “{file}”.",
                saved=self.source_name,
                file=source.name,
            )
        return replace(analysis, notes=(Note(message), *analysis.notes))

    def _kept(self, prepared: Prepared) -> Flags:
        kept = np.unpackbits(np.frombuffer(self.kept_bits, np.uint8), count=prepared.table.row_count).view(
            bool
        )
        if kept.sum() != self.rows_out or not all(kept[rows].any() for rows in prepared.class_rows.values()):
            raise InputError("The saved analysis is damaged: its list of kept rows does not fit the data.")
        return kept


def repeatable_settings(analysis: Analysis) -> Settings:
    """The settings with the class column spelt out, so that another file cannot suggest another."""
    return replace(analysis.settings, label=analysis.prepared.label or NO_LABEL)


def write_record(analysis: Analysis, origin: Origin, path: Path, check: Check | None = None) -> None:
    prepared, table = analysis.prepared, analysis.prepared.table
    record = {
        "format": FORMAT,
        "source": {
            "name": table.source.name,
            "sha256": table.source.sha256,
            "rows": table.row_count,
            "columns": table.names,
            "path": _relative(table.source.path, path) if table.source.path else None,
            "example": origin.name if isinstance(origin, Example) else None,
            "pasted": origin if isinstance(origin, str) else None,
        },
        "settings": repeatable_settings(analysis).written(),
        "label": prepared.label,
        "columns_used": list(prepared.features.columns),
        "features": list(prepared.features.names),
        "rows_out": len(analysis.kept_rows),
        "rows_in_test_set": len(prepared.test_rows),
        "groups": [_group(sampled) for sampled in analysis.groups],
        "notes": [str(note) for note in analysis.notes],
        "seconds": {"write": 0.0, **analysis.seconds},
        **(check_to_record(check) if check else {}),
        "kept_rows": _kept_bits(analysis),
    }
    text = json.dumps(_plain(record), indent=1, ensure_ascii=False)
    with replacing(path, table.source.path) as temporary:
        # A file name that is not valid Unicode becomes JSON's own escapes.
        temporary.write_bytes(text.encode(errors="backslashreplace"))


def read_recipe(path: Path) -> Recipe:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise InputError(
                "“{file}” was saved by a newer Gaussieve, in format {found}. This one reads format {known}. "
                "Update Gaussieve to open it.",
                file=path.name,
                found=record["format"],
                known=FORMAT,
            )
        return _recipe(record, path.resolve().parent)
    except InputError:
        raise
    except OSError as error:
        raise InputError(
            "“{file}” cannot be read: {reason}.", file=path.name, reason=error.strerror
        ) from None
    except ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError:
        raise InputError("“{file}” is not a Gaussieve analysis, or it is damaged.", file=path.name) from None


def _recipe(record: dict[str, Any], folder: Path) -> Recipe:
    source = record["source"]
    own_data = EXAMPLES_BY_NAME[source["example"]] if source["example"] else str(source["pasted"] or "")
    places = () if own_data else (source["path"], Path(source["name"]).name)
    return Recipe(
        settings=Settings(**parse_settings(record["settings"])),
        source_name=str(source["name"]),
        source_sha256=str(source["sha256"]),
        likely_paths=tuple(Path(os.path.normpath(folder / place)) for place in places),
        own_data=own_data,
        needed_columns=tuple(map(str, record["columns_used"])),
        rows_out=int(record["rows_out"]),
        kept_bits=b64decode(record["kept_rows"], validate=True),
        check=check_from_record(record) if "check" in record else None,
    )


def _kept_bits(analysis: Analysis) -> str:
    kept = np.zeros(analysis.prepared.table.row_count, bool)
    kept[analysis.kept_rows] = True
    return b64encode(np.packbits(kept).tobytes()).decode()


def _relative(source: Path, record: Path) -> str:
    """Relative, so that the pair can move together and a shared record does not name a home folder."""
    source, folder = source.resolve(), record.resolve().parent
    return (Path(os.path.relpath(source, folder)) if source.drive == folder.drive else source).as_posix()


def _group(sampled: SampledGroup) -> dict[str, Any]:
    found = sampled.fitted.search
    fit, mixture = found.best, found.best.mixture
    entry = {
        "class": sampled.name,
        "rows_in": len(sampled.fitted.group.rows),
        "rows_out": len(sampled.sample.positions),
        "components": mixture.components,
        "covariance": mixture.family,
        "log_likelihood": fit.log_likelihood,
        "bic": fit.bic,
        "aic": fit.aic,
        "icl": fit.icl,
        "converged": fit.converged,
        "weights": mixture.weights,
        "means": mixture.means,
        "covariances": mixture.covariances,
        "strata": [
            {"component": k + 1, "band": b + 1, "rows_in": count, "rows_out": sampled.sample.counts[k, b]}
            for (k, b), count in np.ndenumerate(sampled.strata.counts)
        ],
        "candidates": [asdict(candidate) for candidate in found.candidates],
    }
    if sampled.comparison:
        entry["closeness"] = sampled.comparison.fidelity.closeness
    return entry


def _plain(value: Any) -> Any:
    """Python's own types, with null for the NaN and infinity that JSON lacks."""
    if isinstance(value, np.ndarray):
        return np.ma.masked_invalid(value).tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | np.floating) and not np.isfinite(value):
        return None
    return value.item() if isinstance(value, np.generic) else value
