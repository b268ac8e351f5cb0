import re

import pytest

import bee_web
from build_scripts.api_reference import PAGE, reference_text

pytestmark = pytest.mark.cpython_only


def test_the_page_is_current():
    is_current = PAGE.read_text("utf-8") == reference_text()
    assert is_current, "docs/api.md is out of date. Run: python build_scripts/api_reference.py"


def test_every_public_name_is_there():
    text = reference_text()
    names = [*bee_web.__all__, *(f"physics.{name}" for name in bee_web.physics.__all__)]
    assert [
        n for n in names if f"bee.{n}" not in text and f"bee.{n.split('.')[-1]}" not in text
    ] == []


def test_every_public_name_is_described():
    text = reference_text()
    members = re.findall(r"^- `[^`]*`(?: \*\([a-z-]+\)\*)?(?: See \[.*)?$", text, re.MULTILINE)
    classes = re.findall(r"^### (.*)\n\n(?:`bee\.[^`]*`\n\n)?(?:- `|Has all|#)", text, re.MULTILINE)
    assert members + classes == [], "Give each of these a docstring."


def test_no_signature_shows_a_private_name():
    text = reference_text()
    assert re.findall(r"\b_[A-Z]\w*", text) == []
    assert (
        "close(code: int=1000," in text and "RotateBy(duration: float, *, degrees: float," in text
    )
