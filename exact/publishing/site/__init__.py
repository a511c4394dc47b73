"""The static site: it works from disk, with no network."""
