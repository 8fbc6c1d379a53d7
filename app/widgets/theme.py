"""The light and dark looks of the window, and the colours that plots draw with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    """Each colour is "#rrggbb", which suits Qt, pyqtgraph and style sheets alike."""

    dark: bool
    window: str
    background: str
    """Of plots, tables and fields."""
    stripe: str
    button: str
    border: str
    grid: str
    text: str
    muted: str
    disabled: str
    accent: str
    strong_accent: str
    on_accent: str
    good: str
    warning: str
    error: str
    note_tint: str
    warning_tint: str
    error_tint: str
    rare: str
    """Of the rare class, over rows of any other colour."""
    made: str
    clusters: tuple[str, ...]
    ramp: tuple[str, ...]
    """From low to high."""
    above: str = "#e8590c"
    below: str = "#1c7ed6"
    """The ends of a scale with a neutral middle."""


# fmt: off
LIGHT = Colours(
    dark=False, window="#f3f4f6", background="#ffffff", stripe="#f7f8fa", button="#fbfbfc",
    border="#c9cdd4", grid="#e9ebef", text="#1c2027", muted="#59616e", disabled="#9ba1ab",
    accent="#1668b8", strong_accent="#10559a", on_accent="#ffffff",
    good="#13714b", warning="#8a5a00", error="#b3261e",
    note_tint="#e7f0fa", warning_tint="#fdf3d9", error_tint="#fce8e6", rare="#111111",
    made="#e6007e",
    clusters=("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#c84a00", "#4b32a8", "#d9d24f",
              "#7a1f45"),
    ramp=("#f0a31c", "#dd5147", "#962b82", "#33379b", "#4f9fd1"),
)
DARK = Colours(
    dark=True, window="#24272d", background="#17191d", stripe="#1d2025", button="#33373f",
    border="#484e58", grid="#292d34", text="#e7e9ed", muted="#a3aab6", disabled="#6c737e",
    accent="#5aa7f0", strong_accent="#82bdf5", on_accent="#0c1420",
    good="#5fd0a0", warning="#f0c05a", error="#ff8f85",
    note_tint="#1f3247", warning_tint="#41361a", error_tint="#4a2523", rare="#ffffff",
    made="#ff4fb0",
    clusters=("#1f86c9", "#e69f00", "#12b083", "#e596c2", "#86d0fa", "#d55e00", "#7050e8", "#f0e442",
              "#b03a68"),
    ramp=("#fbe35a", "#f5893b", "#d9487c", "#8f5be0", "#3f8fc9"),
)
GREY = replace(
    LIGHT, stripe="#d9d9d9",
    border="#bbbbbb", grid="#ebebeb", text="#000000", muted="#444444", disabled="#999999",
    accent="#333333", strong_accent="#222222", good="#555555", warning="#777777", error="#101010",
    note_tint="#eeeeee", warning_tint="#eeeeee", error_tint="#eeeeee", rare="#000000", made="#909090",
    above="#5a5a5a", below="#ffffff",
    clusters=("#303030", "#a8a8a8", "#6c6c6c", "#c4c4c4", "#4e4e4e", "#8a8a8a", "#1a1a1a", "#b6b6b6",
              "#7b7b7b"),
    ramp=("#202020", "#505050", "#7d7d7d", "#a6a6a6", "#cacaca"),
)
"""For print alone. Its clusters also differ in their marks and dashes."""
# fmt: on

_STYLE_SHEET = """
QToolTip {{ color: {c.text}; background: {c.background}; border: 1px solid {c.border}; padding: 4px; }}
QToolBar {{ border: none; border-bottom: 1px solid {c.border}; padding: 2px 4px; spacing: 2px; }}
QStatusBar::item {{ border: none; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {c.border}; top: -1px; }}
QTabBar::tab {{
    color: {c.muted}; background: transparent; padding: 6px 14px; border-bottom: 2px solid transparent;
}}
QTabBar::tab:hover {{ color: {c.text}; }}
QTabBar::tab:selected {{ color: {c.text}; border-bottom-color: {c.accent}; }}
QTabBar::tab:focus {{ background: {c.note_tint}; }}
QTabBar::tab:disabled {{ color: {c.disabled}; }}
QAbstractButton[primary="true"] {{
    color: {c.on_accent}; background: {c.accent}; border: 1px solid {c.accent}; border-radius: 4px;
    padding: 4px 12px;
}}
QAbstractButton[primary="true"]:hover {{ background: {c.strong_accent}; }}
QAbstractButton[primary="true"]:focus, QAbstractButton[primary="true"]:pressed {{
    background: {c.strong_accent}; border-color: {c.text};
}}
QAbstractButton[primary="true"]:disabled {{
    color: {c.disabled}; background: {c.button}; border-color: {c.border};
}}
"""
# Fusion outlines a box with a darker shade of the window, which cannot be seen on a dark one.
_DARK_BOXES = """
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
    width: 12px; height: 12px; background: {c.background}; border: 1px solid {c.muted}; border-radius: 2px;
}}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QCheckBox::indicator:unchecked:focus {{ border-color: {c.accent}; }}
QCheckBox::indicator:unchecked:disabled {{ border-color: {c.border}; }}
"""
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_GOLDEN_TURN = 0.381966


@dataclass
class _State:
    choice: str | None = None
    colours: Colours = LIGHT


_state = _State()


def colours() -> Colours:
    return _state.colours


def cluster_colour(index: int) -> str:
    """Counted from 0. The first nine stay apart with any common colour blindness."""
    chosen = colours().clusters
    if index < len(chosen):
        return chosen[index]
    lightness = (0.36, 0.52, 0.66)[index % 3] + 0.1 * colours().dark
    return QColor.fromHslF(index * _GOLDEN_TURN % 1, 0.62 * (colours() is not GREY), lightness).name()


def grey_pattern(colour: str) -> int:
    """Which mark or dashes stand in for a cluster's colour in greyscale. 0 is the plain one."""
    return GREY.clusters.index(colour) if colours() is GREY and colour in GREY.clusters else 0


def ramp_colour(position: float) -> str:
    """The colour of an ordered value, from 0 to 1."""
    stops = [QColor(stop) for stop in colours().ramp]
    place = position * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    low, high, part = stops[index], stops[index + 1], place - index
    ends = ((low.red(), high.red()), (low.green(), high.green()), (low.blue(), high.blue()))
    return "#" + "".join(f"{round(start + (stop - start) * part):02x}" for start, stop in ends)


@contextmanager
def page_colours(chosen: Colours = LIGHT) -> Iterator[None]:
    """For drawing a page to print, whatever the window's theme. Run no event loop inside."""
    previous, _state.colours = _state.colours, chosen
    try:
        yield
    finally:
        _state.colours = previous


def use_theme(choice: str) -> None:
    """Takes "light" or "dark". Anything else follows the system, also when that changes later."""
    hints = QGuiApplication.styleHints()
    if _state.choice is None:
        QApplication.setStyle("Fusion")
        hints.colorSchemeChanged.connect(_apply)
    _state.choice = choice
    # Title bars and native dialogs follow this, on the platforms that heed it.
    hints.setColorScheme(_SCHEMES.get(choice, Qt.ColorScheme.Unknown))
    _apply()


def _apply() -> None:
    scheme = _SCHEMES.get(_state.choice or "", QGuiApplication.styleHints().colorScheme())
    _state.colours = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(_palette(colours()))
    # Set last: widgets under a style sheet take up a new palette only when they are polished again.
    application.setStyleSheet((_STYLE_SHEET + _DARK_BOXES * colours().dark).format(c=colours()))


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.button), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, texts),
        (chosen.background, (role.Base, role.ToolTipBase)),
        (chosen.stripe, (role.AlternateBase,)),
        (chosen.border, (role.Mid,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (*texts, role.Highlight, role.Accent):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    return palette
