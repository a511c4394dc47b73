"""Judging a simulator's output, and dealing a correct one to compare with."""
