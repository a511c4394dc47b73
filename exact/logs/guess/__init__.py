"""Proposes what a layout leaves out, and says what the proposal cannot account for."""
