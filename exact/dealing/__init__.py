"""Correct hands to hold a simulator against: a seeded log, and stacked cards."""
