"""Files that earlier releases wrote or read."""
