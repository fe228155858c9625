"""KöMaL I.105: write the workbook for a show of M dogs in N categories.

Usage: dog_show.py M N [OUT.xlsx]
"""

import io
import sys
from pathlib import Path

try:
    from openpyxl import Workbook
    from openpyxl.formatting.rule import Rule
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.styles.differential import DifferentialStyle
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation
except ImportError:
    sys.exit("error: this needs openpyxl; run: pip install openpyxl")

MOST_DOGS, MOST_CATEGORIES = 1000, 100
HEADINGS = 7  # The row above the first dog.
TIES = (
    "Ties: every dog with the best score of a category is first in it. Between equal totals, more "
    "firsts win; dogs that are still level share the title, and the first listed is named."
)


def workbook(dogs: int, categories: int) -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Dog show"
    top, bottom, best = HEADINGS + 1, HEADINGS + dogs, HEADINGS + dogs + 1
    letters = [get_column_letter(number) for number in range(2, categories + 5)]
    *scored, total, firsts, place = letters
    scores = f"B{top}:{scored[-1]}{bottom}"

    def column(letter: str) -> str:
        return f"${letter}${top}:${letter}${bottom}"

    def once_scored(formula: str) -> str:
        return f'=IF(COUNT({scores})=0,"",{formula})'

    def of_winner(letter: str) -> str:
        return once_scored(f"INDEX({column(letter)},MATCH(1,{column(place)},0))")

    sheet.append(["Winner", of_winner("A")])
    sheet.append(["Total", of_winner(total)])
    sheet.append(["Categories won", of_winner(firsts)])
    sheet.append(["Shares the title with", once_scored(f"COUNTIF({column(place)},1)-1")])
    sheet.append([TIES])
    sheet.append([])
    sheet.append(
        ["Dog", *(f"Category {n + 1}" for n in range(categories)), "Total", "Firsts", "Place"]
    )
    for row in range(top, bottom + 1):
        own, bests = f"B{row}:{scored[-1]}{row}", f"$B${best}:${scored[-1]}${best}"
        ahead = f"({column(total)}>{total}{row})"
        level = f"({column(total)}={total}{row})*({column(firsts)}>{firsts}{row})"
        sums = f"=SUM({own})", f"=SUMPRODUCT(ISNUMBER({own})*({own}={bests}))"
        sheet.append(
            [
                f"Dog {row - HEADINGS}",
                *[None] * categories,
                *sums,
                f"=1+SUMPRODUCT({ahead}+{level})",
            ]
        )
    sheet.append(["Best score", *(f"=MAX({column(letter)})" for letter in scored)])

    validation = DataValidation("whole", "0", "10", operator="between", allow_blank=True)
    validation.error, validation.showErrorMessage = "A score is a whole number from 0 to 10.", True
    validation.add(scores)
    sheet.add_data_validation(validation)
    gold = DifferentialStyle(fill=PatternFill(bgColor="FFE9A8"))
    is_first = Rule("expression", formula=[f"AND(ISNUMBER(B{top}),B{top}=B${best})"], dxf=gold)
    sheet.conditional_formatting.add(scores, is_first)

    for cell in (*sheet[HEADINGS], *sheet[best], *sheet["A"][:4], sheet["B1"]):
        cell.font = Font("Calibri", 11, bold=True)
    for cell in (*sheet[HEADINGS][1:], *sheet["B"][:4]):
        cell.alignment = Alignment(horizontal="right")
    sheet.merge_cells("A5:E5")
    sheet["A5"].alignment = Alignment(wrap_text=True, vertical="top")
    sheet.row_dimensions[5].height = 48
    for letter in ("A", *letters):
        sheet.column_dimensions[letter].width = 22 if letter == "A" else 13
    sheet.freeze_panes = f"B{top}"
    return book


def count(text: str, what: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        sys.exit(f"error: the number of {what} must be from 1 to {most}, not {text[:20]!r}")
    return int(text)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (2, 3):
        sys.exit("error: give M dogs, N categories, and perhaps the name of an .xlsx file")
    size = (
        count(arguments[0], "dogs", MOST_DOGS),
        count(arguments[1], "categories", MOST_CATEGORIES),
    )
    path = Path(arguments[2] if arguments[2:] else "dog_show.xlsx")
    if path.suffix.lower() != ".xlsx":
        sys.exit(f"error: {path} does not end in .xlsx")
    workbook(*size).save(content := io.BytesIO())
    try:
        with path.open("xb") as file:  # An existing workbook may hold a show's scores.
            file.write(content.getvalue())
    except OSError as error:
        sys.exit(f"error: cannot write {path}: {error.strerror}")
    print(f"wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
