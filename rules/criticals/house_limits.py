"""What house rules may do to the critical-hit tables. Most of their limits are in their models."""

from rules.house.limits import ROLL, Bylaws

BYLAWS = Bylaws(file="tables.toml", spans={"ironclad.gun_crew": (0, 9), "ironclad": ROLL})
