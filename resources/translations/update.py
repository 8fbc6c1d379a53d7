"""Brings the catalogue up to date with the source, and compiles it.

Run `uv run resources/translations/update.py`, fill in the gaps in Qt Linguist with the terms
of glossary.md, and run it again.
Qt's `lupdate` cannot do the collecting: `core` has no Qt, so its messages are not calls that it knows.
"""

import ast
import subprocess
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[2]
CATALOGUE = Path(__file__).with_name("gaussieve_zh_CN.ts")
MARKERS = {"tr", "Message", "InputError", "ImportChoiceError", "SourceMovedError", "type(error)"}
"""What is called with a template. The last raises an `InputError` again, in other words."""


def source_templates() -> list[str]:
    files = sorted(path for package in ("app", "core") for path in (ROOT / package).rglob("*.py"))
    found = {
        str(node.args[0].value)
        for path in files
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in MARKERS
        if node.args and isinstance(node.args[0], ast.Constant)
    }
    return sorted(found)


def translations() -> dict[str, str]:
    messages = ElementTree.parse(CATALOGUE).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write_catalogue(known: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "Gaussieve"
    for template in source_templates():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = template
        state = {} if known.get(template) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(template, "")
    ElementTree.indent(root, "")
    ElementTree.ElementTree(root).write(CATALOGUE, encoding="utf-8", xml_declaration=True)


if __name__ == "__main__":
    write_catalogue(translations())
    subprocess.run(["pyside6-lrelease", CATALOGUE], check=True)
