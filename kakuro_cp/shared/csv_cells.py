"""Write a cell of a table so that a spreadsheet keeps it as text."""

import re

_EXACT_DIGITS = 15
# Text that starts with a letter, or a number that a spreadsheet shows as it is written.
_BARE = re.compile(r'(?:[-+]?(?:[1-9][0-9]{0,14}|0)(?:\.[0-9]{1,15})?|[A-Za-z][^",;\t\n]*+|)')
# A sign before a plain number is no formula.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?\Z|\Z))")


def csv_cell(text: str) -> str:
    """Quotes mark digits as text, and an apostrophe keeps a spreadsheet from running a formula."""
    if len(text) > _EXACT_DIGITS and text[0] in ".0123456789" and '"' not in text:
        return f'"{text}"'
    if text.isdigit():
        return f'"{text}"' if text[0] == "0" and len(text) > 1 else text
    if _BARE.fullmatch(text):
        return text
    text = text.replace('"', '""')
    return f'"\'{text}"' if _FORMULA.match(text) else f'"{text}"'
