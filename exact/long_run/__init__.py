"""What wagers come to over many coups.

`risk` reads its options into a `Session`, and `methods` has it played, which gives `Figures`.

Flat stakes are played by `flat`. One coup is a step of a walk (`steps`). The walk is added up in
`sums` if nothing stops it early, in `limited_play` if a bankroll may, and in `endless` if there is
no last coup. A betting system is played by `by_system`, as a Markov chain from `systems/`.

`reported` holds a simulator's figures against the result, and `won` says how unlikely a win is.

Every net result is a whole number of some *unit* of money, and that number is called a *place*. A
*spread* is the chance of each place at which play can end.
"""
