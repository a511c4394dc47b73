"""Each result as tables and charts."""
