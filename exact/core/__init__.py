"""Cards, shoes, rules, the enumeration and payouts. Nothing here reads or prints."""
