"""Read a fleet from a pasted list, CSV, a workbook or JSON."""
