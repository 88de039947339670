"""Ships from above. They are drawn in table units, as (forward, to starboard) of the centre."""
