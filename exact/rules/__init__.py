"""What a game is: cards, shoes, the tableau, conditions and bets."""
