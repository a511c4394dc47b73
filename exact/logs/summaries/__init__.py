"""What a log says of itself: labelled figures, read as counts and claims."""
