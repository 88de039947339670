"""The SQLite database and its backups. All of the SQL is here."""
