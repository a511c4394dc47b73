"""What the first release promised, and the files that it wrote or read (format 1)."""
