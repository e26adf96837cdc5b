"""Tables in Markdown, and their places in the build guide."""

import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]

MARKED = re.compile(r"(<!-- make hardware: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(rows: Rows) -> str:
    head, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def with_tables(page: str, tables: dict[str, Rows]) -> str:
    """The page with each table put afresh between its two comments."""
    return MARKED.sub(lambda found: f"{found[1]}\n{table(tables[found[2]])}\n{found[3]}", page)
