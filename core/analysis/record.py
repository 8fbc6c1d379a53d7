"""The analysis record: one JSON file that is the saved analysis, the result and the recipe."""

import json
import os
from base64 import b64decode, b64encode
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.analysis.clusters.saved import baseline_to_record
from core.analysis.examples import Example, example_from_record, example_to_record
from core.analysis.migration import from_format_1
from core.analysis.recipe import Recipe
from core.analysis.scores import Check, check_from_record, check_to_record
from core.analysis.size_curve import SizeCurve, curve_from_record, curve_to_record
from core.analysis.values import Analysis, Origin, SampledGroup
from core.mixture.saved import to_record
from core.settings.declarations import NO_LABEL, Settings, parse_settings
from core.support.arrays import Integers
from core.support.atomic import replacing
from core.support.errors import InputError

FORMAT = 2


def repeatable_settings(analysis: Analysis) -> Settings:
    """The settings with the class column spelt out, so that another file cannot suggest another."""
    return replace(analysis.settings, label=analysis.prepared.label or NO_LABEL)


def write_record(
    analysis: Analysis, origin: Origin, path: Path, check: Check | None = None, curve: SizeCurve | None = None
) -> None:
    prepared, table = analysis.prepared, analysis.prepared.table
    settings = repeatable_settings(analysis)
    record = {
        "format": FORMAT,
        "source": {
            "name": table.source.name,
            "sha256": table.source.sha256,
            "rows": table.row_count,
            "columns": table.names,
            "path": _relative(table.source.path, path) if table.source.path else None,
            "files": [_relative(each, path) for each in origin] if isinstance(origin, tuple) else None,
            "example": example_to_record(origin) if isinstance(origin, Example) else None,
            "pasted": origin if isinstance(origin, str) else None,
        },
        "settings": settings.written(),
        "label": prepared.label,
        "columns_used": list(prepared.features.columns),
        "features": list(prepared.features.names),
        "rows_out": len(analysis.kept_rows),
        "rows_in_test_set": len(prepared.test_rows),
        "rows_excluded": analysis.counts.excluded,
        "rows_removed": analysis.counts.removed,
        "subject": prepared.subject,
        "groups": [_group(sampled) for sampled in analysis.groups],
        "rows_made": analysis.made.sizes if analysis.made else {},
        "correction": asdict(analysis.correction) if analysis.correction else None,
        "baseline": baseline_to_record(analysis),
        "notes": [str(note) for note in analysis.notes],
        "seconds": {"write": 0.0, **analysis.seconds},
        **(check_to_record(check) if check else {}),
        **({"sizes": curve_to_record(curve, settings)} if curve and curve.finished else {}),
        "kept_rows": _bits(analysis.kept_rows),
        "test_rows": _bits(prepared.test_rows),
        "excluded_rows": _bits(prepared.excluded_rows),
    }
    text = json.dumps(_plain(record), indent=1, ensure_ascii=False)
    with replacing(path, *table.source.paths) as temporary:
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
        return _recipe(from_format_1(record) if record["format"] == 1 else record, path.resolve().parent)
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
    own_data = example_from_record(source["example"]) if source["example"] else str(source["pasted"] or "")
    places = () if own_data else (source["path"], Path(source["name"]).name)
    settings = Settings(**parse_settings(record["settings"]))
    return Recipe(
        settings=settings,
        source_name=str(source["name"]),
        source_sha256=str(source["sha256"]),
        source_rows=int(source["rows"]),
        likely_paths=tuple(Path(os.path.normpath(folder / place)) for place in places),
        parts=tuple(Path(os.path.normpath(folder / place)) for place in source.get("files") or ()),
        own_data=own_data,
        needed_columns=tuple(map(str, record["columns_used"])),
        rows_out=int(record["rows_out"]),
        kept_bits=b64decode(record["kept_rows"], validate=True),
        rows_held_out=int(record["rows_in_test_set"]),
        test_bits=None if record["test_rows"] is None else b64decode(record["test_rows"], validate=True),
        excluded_bits=b64decode(record["excluded_rows"], validate=True),
        size_curve=curve_from_record(record["sizes"], settings) if "sizes" in record else None,
        record=record,
        check=check_from_record(record) if "check" in record else None,
    )


def _bits(rows: Integers) -> str:
    """One bit for each row up to the last of these."""
    flags = np.zeros(rows.max(initial=-1) + 1, bool)
    flags[rows] = True
    return b64encode(np.packbits(flags).tobytes()).decode()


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
        **to_record(mixture),
        "log_likelihood": fit.log_likelihood,
        "bic": fit.bic,
        "aic": fit.aic,
        "icl": fit.icl,
        "converged": fit.converged,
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
