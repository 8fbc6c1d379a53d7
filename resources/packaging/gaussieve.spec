# The one-folder app: uv run --group bundle pyinstaller --noconfirm resources/packaging/gaussieve.spec
import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_submodules, copy_metadata
from PySide6.QtGui import QImage

ROOT = Path(SPECPATH).parents[1]
RESOURCES = ROOT / "resources"
sys.path.insert(0, str(ROOT))

from core import VERSION
from core.tables.suffixes import SUFFIXES

KERNEL_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "core").rglob("*.py")
    if re.search(r"numba|^@\w*kernel", path.read_text(encoding="utf-8"), re.MULTILINE)
]
# Compiled modules, and narwhals' back ends, are imported where PyInstaller cannot see it.
LOADED_BY_NAME = ["core", "matio", "pyreadstat", "narwhals"]
ASK_FOR_VERSIONS = ["numpy", "pandas", "xarray", "narwhals"]
UNUSED_MODULES = [
    *("pyarrow", "imblearn", "twinning", "openpyxl", "pytest", "hypothesis", "mypy", "setuptools", "rich"),
    *("tkinter", "pygments", "sqlite3", "ssl", "readline", "curses", "numba.cuda.tests", "numba.tests"),
    *("pyqtgraph.opengl", "pyqtgraph.examples", "pydoc_data"),
    *("sklearn.cluster", "sklearn.manifold", "scipy.signal", "scipy.cluster"),
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Test", "UiTools")),
]
UNUSED_FILES = re.compile(
    r"Qt6(Quick|Qml|Pdf|VirtualKeyboard|EglF|Network)|egldeviceintegrations|plugins/generic/"
    r"|platforms/libq(eglfs|linuxfb|minimal|vk|vnc)|imageformats/(?!.*(svg|ico))"
    r"|(?<!zh_CN)\.qm$|tbbpool|_fmm_core|sklearn/datasets/(data|descr|images|tests)|pyqtgraph/(colors/maps|icons/peegee)"
    r"|\.(pyi|pyx|pxd|tp|h|c|cpp)$"
    # GTK's theme would bring a copy of GTK along; the desktop portal gives native dialogs without it.
    r"|libqgtk3"
)
# Only these carry many symbols. Stripping the libraries that a wheel has patched can break them.
WORTH_STRIPPING = re.compile(r"libllvmlite|_polars_runtime|libpython|lib-dynload|chardet|calamine")


def needed(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def without_orphans(binaries):
    """Drops the Linux system libraries that only the unused files asked for."""
    def is_system(name):
        return name.startswith("lib") and "/" not in name and not name.startswith("libpython")

    wanted = {library for name, source, _ in binaries if not is_system(name) for library, _ in get_imports(source)}
    return [entry for entry in binaries if not is_system(entry[0]) or entry[0] in wanted]


def with_pythons_own(binaries):
    """Where Python brings a library that the system has too, such as expat, its modules need its copy."""
    own = Path(sys.base_prefix, "lib")
    return [(name, str(own / name) if (own / name).is_file() else source, kind) for name, source, kind in binaries]


def icon_file():
    """Windows and macOS keep the icon in the executable. On Linux the desktop entry names it."""
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
    if suffix is None:
        return None
    path = Path(workpath) / f"icon{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    if not QImage(str(RESOURCES / "icon.svg")).save(str(path)):
        raise SystemExit(f"Qt could not write {path}")
    return str(path)


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(RESOURCES / "icon.svg"), "resources"),
        (str(RESOURCES / "report.html"), "resources"),
        (str(RESOURCES / "translations" / "*.qm"), "resources/translations"),
        (str(RESOURCES / "packaging" / "gaussieve.desktop"), "resources/packaging"),
        (str(RESOURCES / "packaging" / "gaussieve-mime.xml"), "resources/packaging"),
        (str(ROOT / "LICENSE"), "."),
        *(entry for name in ASK_FOR_VERSIONS for entry in copy_metadata(name)),
    ],
    hiddenimports=[name for package in LOADED_BY_NAME for name in collect_submodules(package)],
    excludes=UNUSED_MODULES,
    runtime_hooks=[str(RESOURCES / "packaging" / "kernel_cache.py")],
    # Numba files a kernel's cache under the path of its source, which a frozen module lacks.
    module_collection_mode=dict.fromkeys(KERNEL_MODULES, "py"),
)
modules, icon = PYZ(analysis.pure), icon_file()
# On Windows a program either opens a console or cannot print, so there is one of each.
launchers = {"gaussieve": True} if sys.platform == "linux" else {"gaussieve-window": False, "gaussieve": True}
executables = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in launchers.items()
]
binaries = needed(analysis.binaries)
if sys.platform == "linux":
    binaries = with_pythons_own(without_orphans(binaries))
folder = COLLECT(*executables, binaries, needed(analysis.datas), name="Gaussieve")
if sys.platform == "linux":
    large = [Path(folder.name, "_internal", name) for name, _, _ in binaries if WORTH_STRIPPING.search(name)]
    subprocess.run(["strip", *large], check=True)
if sys.platform == "darwin":
    # "Alternate" puts Gaussieve in "Open with", and takes no file type from the program that has it.
    documents = {
        "CFBundleTypeName": "Table or saved analysis",
        "CFBundleTypeExtensions": [suffix[1:] for suffix in (*SUFFIXES, ".json")],
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
    }
    plist = {"LSBackgroundOnly": False, "LSMinimumSystemVersion": "14.0", "CFBundleDocumentTypes": [documents]}
    BUNDLE(folder, name="Gaussieve.app", icon=icon, version=VERSION, info_plist=plist)
