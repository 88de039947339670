"""Giving orders with menus and buttons."""
