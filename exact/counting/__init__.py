"""The edge as the shoe runs down: effects of removal, card counting, and scans of many shoes."""
