"""Puts Gaussieve in a Linux desktop's application menu and in "Open with"."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from app.resources import ROOT
from core.support.atomic import replacing
from core.support.errors import InputError


def install() -> Path:
    """Installs for this user, pointing at the program that is running now."""
    if sys.platform != "linux":
        raise InputError(
            "The application menu entry is for Linux. Elsewhere, make a shortcut to the program."
        )
    share = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    template = (ROOT / "resources" / "packaging" / "gaussieve.desktop").read_text(encoding="utf-8")
    entry = share / "applications" / "gaussieve.desktop"
    contents = {
        share / "icons/hicolor/scalable/apps/gaussieve.svg": (ROOT / "resources" / "icon.svg").read_bytes(),
        share / "mime/packages/gaussieve.xml": (ROOT / "resources/packaging/gaussieve-mime.xml").read_bytes(),
        entry: template.replace("Exec=gaussieve", "Exec=" + " ".join(map(_quoted, _command()))).encode(),
    }
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_bytes(content)
    for tool, folder in (("update-mime-database", share / "mime"), ("update-desktop-database", entry.parent)):
        if shutil.which(tool):
            subprocess.run([tool, folder], check=False, capture_output=True)
    return entry


def _command() -> list[str]:
    """How to start this copy: a bundle, a checkout or an install."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    script = ROOT / "main.py"
    # -P, so that no file in the folder that it starts in is taken for a module.
    return [sys.executable, str(script)] if script.exists() else [sys.executable, "-P", "-m", "gaussieve"]


def _quoted(argument: str) -> str:
    """The desktop entry specification escapes twice: for the argument, then for the string that holds it."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
