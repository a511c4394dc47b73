"""What `count`, `removal` and `scan` show."""
