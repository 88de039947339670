"""What house rules may do to the critical-hit tables. Most of their limits are in their models."""

from rules.house.limits import ROLL, HouseLimits

HOUSE_LIMITS = HouseLimits(
    file="tables.toml", spans={"ironclad.gun_crew": (0, 9), "ironclad": ROLL}
)
