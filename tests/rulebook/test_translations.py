"""Each message of the rulebook is in each catalogue, with all its fields."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract

import rulelang
from rulelang.catalogues import find_catalogue

PACKAGE = Path(rulelang.__file__).parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def list_messages():
    for path in [*sorted((PACKAGE / "rulebook").glob("*.py")), PACKAGE / "model" / "words.py"]:
        with path.open("rb") as file:
            for _, message, _, context in extract("python", file, KEYWORDS):
                yield context or "", (message,) if isinstance(message, str) else message


def list_fields(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("language", ["es", "pt"])
def test_every_message_is_translated_and_loses_no_field(language):
    known = find_catalogue(language).messages
    messages = list(list_messages())
    assert len(messages) > 400
    for context, forms in messages:
        translated = known[context, forms[0]].forms
        assert list(map(list_fields, translated)) == list(map(list_fields, forms)), forms
