"""`/league`: a round robin or a knockout, which pairs its players and opens their battles."""
