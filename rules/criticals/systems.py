"""The critical-hit systems, as the catalogue lists them."""

from rules.criticals import aircraft, gladiator, ironclad, predreadnought, vehicle, viking, warship
from rules.criticals.tables import Tables, standard_tables
from rules.dice.procedure import procedures_in

_SYSTEMS = (viking, gladiator, aircraft, vehicle, warship, ironclad, predreadnought)


class Criticals:
    name = "criticals"
    procedures = procedures_in(*_SYSTEMS)
    all_sheet_rules = tuple(system.SHEET_RULES for system in _SYSTEMS)

    def standard_book(self) -> Tables:
        return standard_tables()


CRITICALS = Criticals()
