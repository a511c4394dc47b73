"""Shoes from typed text, from files and from Python values."""
