"""A report as text, in each format."""
