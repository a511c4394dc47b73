"""What bets are worth in one position, and the reports that say so."""
