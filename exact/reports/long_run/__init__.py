"""What `risk` and `streaks` show."""
