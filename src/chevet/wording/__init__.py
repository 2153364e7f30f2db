"""Events, refusals and names as French or English sentences. Each text is a pair: French, English."""
