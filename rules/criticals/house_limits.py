"""What house rules may do to the critical-hit tables. Their limits are in `tables.py`."""

from rules.house.limits import HouseLimits

HOUSE_LIMITS = HouseLimits(file="tables.toml")
