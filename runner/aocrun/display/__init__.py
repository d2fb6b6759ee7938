"""Everything that is shown: tables, progress, JSON."""
