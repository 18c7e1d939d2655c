"""The games. Nothing here knows Qt, the database, files or the real clock."""
