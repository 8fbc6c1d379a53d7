"""Translation of the window's text and of the messages from `core`."""

import html
from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from app.resources import RESOURCES
from core.support.messages import Message

CONTEXT = "Gaussieve"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
CATALOGUES = RESOURCES / "translations"

_installed: list[QTranslator] = []


def translated(message: Message) -> str:
    return message.render(lambda template: QCoreApplication.translate(CONTEXT, template))


def tr(template: str, /, **values: Any) -> str:
    """The template must be a string literal: the catalogue is collected from the source."""
    return translated(Message(template, **values))


def language_tag() -> str:
    """The language in use, as HTML spells it."""
    return "zh-CN" if _installed else "en"


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so users' text must be escaped to stay text."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def use_language(code: str) -> None:
    """Switch to one of `LANGUAGES`; any other code follows the system."""
    if code not in LANGUAGES:
        code = "zh_CN" if QLocale.system().language() == QLocale.Language.Chinese else "en"
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    qt_catalogues = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", qt_catalogues), ("gaussieve", str(CATALOGUES))):
        translator = QTranslator()
        if code != "en" and translator.load(f"{name}_{code}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
