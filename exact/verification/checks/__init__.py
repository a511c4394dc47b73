"""What is checked: each hand, each wager, each shoe, and the rates over all of them."""
