"""The critical-hit systems, as the catalogue lists them."""

from rules.criticals import ironclad
from rules.criticals.tables import Tables, standard_tables
from rules.dice.procedure import procedures_in


class Criticals:
    name = "criticals"
    procedures = procedures_in(ironclad)

    def standard_book(self) -> Tables:
        return standard_tables()


CRITICALS = Criticals()
