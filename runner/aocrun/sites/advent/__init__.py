"""Advent of Code."""
