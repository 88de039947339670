"""The shape of `tables.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.model import Frozen


class Ironclad(Frozen):
    frees_steering: int
    boiler_fire: int
    boiler_explodes: int
    gun_crew: int
    gun_fire: int
    mast_to_starboard: int


class Tables(Frozen):
    ironclad: Ironclad


@cache
def standard_tables() -> Tables:
    text = files("rules.criticals").joinpath("tables.toml").read_text(encoding="utf-8")
    return Tables.model_validate(tomllib.loads(text))
