"""What the GM and each player may see: the public state, the board and the story."""
