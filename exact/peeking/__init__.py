"""What cards that are known before the bet are worth to the bettor."""
