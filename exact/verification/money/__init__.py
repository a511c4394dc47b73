"""The money in a log: payouts, the bankroll, the wagers' return, and reported results."""
