"""Asks for a figure's size, resolution, font, words and style, beside a preview."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
)

from app.widgets.basics import button, described, label, row
from app.widgets.language import tr
from app.widgets.plotting.picture import Figure, Picture, Wording
from app.widgets.plotting.rendering import figure_image, figure_pixels
from app.widgets.theme import DARK, GREY, LIGHT

FORMATS = ("png", "svg", "pdf")
_STYLES = LIGHT, GREY, DARK
_PREVIEW = QSize(620, 430)
_ONE_COLUMN, _TWO_COLUMNS = 85, 180
_MOST_PIXELS = 60_000_000
_TYPING_MILLISECONDS = 150


def format_title(file_format: str) -> str:
    return {"png": tr("PNG image"), "svg": tr("SVG drawing"), "pdf": tr("PDF document")}[file_format]


class FigureDialog(QDialog):
    def __init__(self, picture: Picture, figure: Figure) -> None:
        super().__init__(picture.window())
        self.setWindowTitle(tr("Save figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._picture, self._form = picture, QFormLayout(horizontalSpacing=8, verticalSpacing=6)
        self._resting = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._resting.timeout.connect(self._show_preview)
        self._add_page(figure)
        self._add_words(picture.wording(), figure.wording.subtitles)
        self.preview, self.outcome = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), label(muted=True)
        self.preview.setFixedSize(_PREVIEW)
        self.preview.setAccessibleName(tr("Preview"))
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.accept_button = buttons.button(standard.Ok)
        self.accept_button.setText(tr("Choose a file…"))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.setColumnMinimumWidth(0, 330)
        layout.addLayout(self._form, 0, 0)
        layout.setSpacing(10)
        layout.addWidget(self.preview, 0, 1)
        layout.addLayout(row(self.outcome, buttons, stretch=self.outcome), 1, 0, 1, 2)
        self._on_change()

    @property
    def figure(self) -> Figure:
        def typed(fields: list[QLineEdit]) -> tuple[str | None, ...]:
            return tuple(None if each.text() == each.property("first") else each.text() for each in fields)

        return Figure(
            self.figure_width.value(),
            self.figure_height.value(),
            round(self.resolution.value()),
            self.font_size.value(),
            _STYLES[self.colouring.currentIndex()],
            FORMATS[self.file_format.currentIndex()],
            Wording(typed(self.titles), typed(self.axes), self.subtitles.isChecked()),
        )

    def _add_page(self, figure: Figure) -> None:
        formats = [format_title(each) for each in FORMATS]
        self.file_format = self._choice(tr("Format"), formats, FORMATS.index(figure.file_format))
        self.figure_width = self._number(tr("Width"), figure.width, 50, 500, tr("mm"))
        self.figure_height = self._number(tr("Height"), figure.height, 40, 500, tr("mm"))
        tip = tr("A usual width in a journal.")
        one = button(tr("One column"), tip, lambda: self.figure_width.setValue(_ONE_COLUMN))
        two = button(tr("Two columns"), tip, lambda: self.figure_width.setValue(_TWO_COLUMNS))
        self._form.insertRow(self._form.rowCount() - 1, "", row(one, two))
        self.resolution = self._number(tr("Resolution"), figure.resolution, 72, 1200, tr("dpi"))
        self.resolution.setSingleStep(100)
        self.font_size = self._number(tr("Font size"), figure.font_size, 5, 24, tr("pt"), decimals=1)
        styles = [tr("Colour on white"), tr("Greyscale"), tr("Colour on black")]
        self.colouring = self._choice(tr("Style"), styles, _STYLES.index(figure.colours))

    def _add_words(self, wording: Wording, subtitles: bool) -> None:
        names = [tr("Title")] if len(wording.titles) == 1 else [tr("Left title"), tr("Right title")]
        self.titles = list(map(self._text, names, wording.titles, strict=True))
        self.axes = list(
            map(self._text, (tr("X axis"), tr("Y axis"), tr("Z axis")), wording.axes, strict=False)
        )
        self.subtitles = QCheckBox(tr("Details beside the title"))
        self.subtitles.setChecked(subtitles)
        self.subtitles.toggled.connect(self._on_change)
        self._form.addRow("", self.subtitles)

    def _choice(self, name: str, options: list[str], chosen: int) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.addItems(options)
        box.setCurrentIndex(chosen)
        box.currentIndexChanged.connect(self._on_change)
        self._form.addRow(name, box)
        return box

    def _number(
        self, name: str, value: float, low: int, high: int, unit: str, decimals: int = 0
    ) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=decimals, minimum=low, maximum=high, suffix=f" {unit}")
        box.setValue(value)
        box.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        box.valueChanged.connect(self._on_change)
        self._form.addRow(name, described(box, name, tr("From {low} to {high}.", low=low, high=high)))
        return box

    def _text(self, name: str, text: str | None) -> QLineEdit:
        field = described(QLineEdit(text or ""), name, tr("Clear it to leave it out."))
        field.setProperty("first", field.text())
        field.setCursorPosition(0)
        field.textChanged.connect(self._on_change)
        self._form.addRow(name, field)
        return field

    def _on_change(self) -> None:
        figure = self.figure
        pixels, is_image = figure_pixels(figure), figure.file_format == "png"
        too_large = is_image and pixels.width() * pixels.height() > _MOST_PIXELS
        self.resolution.setEnabled(is_image)
        self.accept_button.setEnabled(not too_large)
        size = tr("{width:,} × {height:,} pixels", width=pixels.width(), height=pixels.height())
        if too_large:
            size = tr("{size} is too large. Lower the resolution, or save as SVG or PDF.", size=size)
        self.outcome.setText(size if is_image else tr("Text and lines stay sharp at any size."))
        self._resting.start()

    def _show_preview(self) -> None:
        figure, ratio = self.figure, self.devicePixelRatioF()
        pixels = figure_pixels(figure)
        fit = min(_PREVIEW.width() / pixels.width(), _PREVIEW.height() / pixels.height())
        image = figure_image(self._picture, replace(figure, resolution=int(figure.resolution * fit * ratio)))
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))
