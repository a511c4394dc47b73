"""Reports as tables, and tables as text in each format."""
