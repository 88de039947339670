"""The critical-hit systems, as the catalogue lists them."""

from rules.criticals import aircraft, gladiator, ironclad, predreadnought, vehicle, viking, warship
from rules.criticals.house_limits import HOUSE_LIMITS
from rules.criticals.tables import Tables, standard_tables
from rules.dice.procedure import procedures_in

_SYSTEMS = (viking, gladiator, aircraft, vehicle, warship, ironclad, predreadnought)


class Criticals:
    name = "criticals"
    package = __package__
    book_type = Tables
    house_limits = HOUSE_LIMITS
    procedures = dice_rules = procedures_in(*_SYSTEMS)
    all_sheet_rules = tuple(system.SHEET_RULES for system in _SYSTEMS)

    def standard_book(self) -> Tables:
        return standard_tables()


CRITICALS = Criticals()
