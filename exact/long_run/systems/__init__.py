"""Betting systems: each is a small state machine, so its results can be computed outright."""
