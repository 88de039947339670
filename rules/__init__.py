"""The games. Pure and synchronous: no Discord, pictures, database, clock or global random."""
