"""The kernel in machine code, with the extra `fast`."""
