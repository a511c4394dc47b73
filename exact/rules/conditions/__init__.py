"""The language in which a bet says when it pays."""
