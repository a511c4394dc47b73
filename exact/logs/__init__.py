"""From a simulator's output to hands, wagers and counts, with a ledger of all that was in it."""
