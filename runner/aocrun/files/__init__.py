"""Reads and writes files, and runs other programs. It knows no puzzle."""
