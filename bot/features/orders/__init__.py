"""Giving orders in any kind of game: `/orders`, `/ready`, `/unready` and the orders form."""
