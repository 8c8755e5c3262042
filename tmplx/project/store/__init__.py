"""The SQLite file: its schema, migrations, rows and queries."""
