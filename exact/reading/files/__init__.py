"""File formats: bytes to text, and any table to rows of cells. Nothing here knows baccarat."""
