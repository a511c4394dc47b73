"""A simulator's answer to every stack of six cards, checked and weighed by the shoe."""
