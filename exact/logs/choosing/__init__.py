"""Headings propose what each field holds; the game says which proposal fits."""
