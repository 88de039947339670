"""Fleets in files: CSV, workbooks, JSON and the rosters of list builders."""
