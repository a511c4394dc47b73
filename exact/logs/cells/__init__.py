"""What a cell can hold: one grammar each for cards, results and amounts."""
