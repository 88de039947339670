"""Looking after the database as a whole: whose it is, whether it was restored, and its size."""
