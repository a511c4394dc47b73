"""The words and columns that many reports share."""
