"""Each kind of file as records of named fields."""
