"""Storing a step, and the steps that are out of the ordinary: extra, failed and quiet ones."""
