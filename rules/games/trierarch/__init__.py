"""Trierarch: squadrons on square bases, moved by PIPs and fought in the manner of DBA."""
