"""Builds the wheel as the one package `gaussieve`, with `core` and `app` inside it.

A checkout imports them by those short names, which an install must not take. Their imports are rewritten,
not aliased, because Numba's cache holds a kernel's module name and would load a second copy by the other one.
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_IMPORT = re.compile(r"^([ \t]*(?:lazy )?from )(?=(?:core|app)(?:\.\w+)* import )", re.MULTILINE)
_BUILD_ONLY = shutil.ignore_patterns("__pycache__", "*.py", "*.spec", "*.ts", "gaussieve")


class WheelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = TemporaryDirectory()
        root, package = Path(self.root), Path(self._staging.name, "gaussieve")
        shutil.copytree(root / "resources", package / "resources", ignore=_BUILD_ONLY)
        for source, target in (("resources/packaging/gaussieve", ""), ("core", "core"), ("app", "app")):
            shutil.copytree(
                root / source,
                package / target,
                ignore=shutil.ignore_patterns("__pycache__"),
                dirs_exist_ok=True,
            )
        for path in package.rglob("*.py"):
            path.write_bytes(_IMPORT.sub(r"\1gaussieve.", path.read_text(encoding="utf-8")).encode())
        build_data["force_include"][str(package)] = "gaussieve"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()
