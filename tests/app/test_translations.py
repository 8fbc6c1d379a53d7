from string import Formatter

from PySide6.QtCore import QCoreApplication

from app.widgets.language import CONTEXT, use_language
from resources.translations.update import source_templates, translations


def placeholders(template):
    """A plural's choice of words has no place in Chinese."""
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name and "|" not in spec}


def test_every_message_has_a_compiled_translation_with_the_same_placeholders(qapp):
    known = translations()
    assert list(known) == source_templates(), "run resources/translations/update.py"
    use_language("zh_CN")
    try:
        for template, chinese in known.items():
            assert chinese and QCoreApplication.translate(CONTEXT, template) == chinese
            assert placeholders(chinese) == placeholders(template)
    finally:
        use_language("en")
