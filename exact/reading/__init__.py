"""Files and typed text, as people really save them, turned into core values."""
