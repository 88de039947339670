"""`/roll`, `/resolve`, `/odds` and `/sheet`: dice and damage for a game on a real table.

Each command has a folder. The first three make a request, which `requests` carries out.
"""
