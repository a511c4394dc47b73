"""Records to hands and wagers, exactly as a layout says. Nothing here guesses."""
