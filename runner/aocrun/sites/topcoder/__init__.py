"""TopCoder, of which only saved statements are read. `statement.py` is the way in."""
