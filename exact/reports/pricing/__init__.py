"""What `odds`, `games`, `compare`, `solve` and `formula` show."""
