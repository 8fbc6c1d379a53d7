import re
from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication

from app.widgets.language import CONTEXT, use_language
from core.settings.choices import ExportedRows, Family, Growth, Method
from core.support.errors import InputError
from resources.translations.update import CATALOGUE, MARKERS, source_templates, translations


def placeholders(template):
    """A plural's choice of words has no place in Chinese."""
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name and "|" not in spec}


def wording(template):
    return " ".join(text for text, *_ in Formatter().parse(template))


def glossary():
    """The terms to use, and the variants that are banned."""
    lines = CATALOGUE.with_name("glossary.md").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line.startswith("| ")][1:]
    return [[word for row in rows for word in row[column].strip(" |").split(", ")] for column in (1, 2)]


def banned_words(text):
    terms, banned = glossary()
    for term in terms:
        # 主成分 is right although 成分 is not.
        if any(word in term for word in banned):
            text = text.replace(term, " ")
    return [word for word in banned if word in text]


def test_every_message_has_a_compiled_translation_with_the_same_placeholders(qapp):
    known = translations()
    assert list(known) == source_templates(), "run resources/translations/update.py"
    use_language("zh_CN")
    try:
        for template, chinese in known.items():
            assert chinese and QCoreApplication.translate(CONTEXT, template) == chinese
            assert placeholders(chinese) == placeholders(template)
            assert not re.search(r"\{\w+:[^}]*\|", chinese)
    finally:
        use_language("en")


def test_every_kind_of_input_error_is_collected():
    assert {kind.__name__ for kind in InputError.__subclasses__()} <= MARKERS


@pytest.mark.parametrize(
    ("text", "found"), [("主成分 1", []), ("主成分与成分", ["成分"]), ("聚类", ["聚类"])]
)
def test_the_glossary_tells_a_banned_word_from_a_term_that_holds_it(text, found):
    assert banned_words(text) == found


def test_one_thing_has_one_term():
    text = "\n".join(translations().values())
    assert banned_words(text) == []
    assert [term for term in glossary()[0] if term not in text] == []


def test_no_translation_spells_a_setting_as_the_command_line_does():
    raw = {"none", *Family, *Method, *Growth, *ExportedRows}
    assert [text for text in translations().values() if raw & set(re.findall("[a-z-]+", wording(text)))] == []


def test_menu_entries_keep_their_accelerators():
    for template, chinese in translations().items():
        assert re.findall(r"&(\w)", chinese) == re.findall(r"&(\w)", template.upper())
