"""Effects as data: conditions, toxins and the GM's own, with the commands and events about them."""
