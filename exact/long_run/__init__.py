"""What wagers come to over many coups."""
