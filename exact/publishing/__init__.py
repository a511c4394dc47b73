"""From a plan to tables that can be printed and defended."""
