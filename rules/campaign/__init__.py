"""Campaigns: a war of many seasons, whose battles are fought in one of the games."""
