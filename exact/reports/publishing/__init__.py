"""The tables of the site and of a math sheet, and what `publish` shows."""
