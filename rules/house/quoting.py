"""A server's own figures for one rule, for `/rules` to quote beside the standard ones."""

from typing import Any

from rules.edition import Edition
from rules.house.checking import differences
from rules.house.figures import dumped
from rules.house.forms.class_form import FIGURES
from rules.house.standard import house_limits_of


def own_figures(game: str, book: Any, rule: str) -> list[str]:
    """How this book differs from the standard one, in what bears on the rule with that number."""
    house_limits, usual = house_limits_of(game), Edition(game).book()
    mine, theirs, told = dumped(book), dumped(usual), []
    for name, table in house_limits.tables.items():
        if table.rule == rule and table.lines(book) != table.lines(usual):
            told.append(f"The {name} table is {'; '.join(table.lines(book))}")
        *steps, last = table.path
        for data in (mine, theirs):
            for step in steps:
                data = data[step]
            del data[last]
    for part, rules in house_limits.rules.items():
        if not {rule, rule.partition(".")[0]} & set(rules.split()):
            continue
        if part == house_limits.classes and house_limits.class_form:
            form = house_limits.class_form(book)
            for kind in [kind for kind in mine[part] if kind not in theirs[part]]:
                del mine[part][kind]
                page = next(each for each in form.pages(kind) if each.label == FIGURES)
                lines = (line for line in page.text.splitlines() if not line.endswith(": none"))
                told.append(f"A new class, the {kind}. {'; '.join(lines)}")
        told += differences((part,), theirs[part], mine[part])
    return told
