"""How a game is counted."""
