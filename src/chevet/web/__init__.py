"""The web server: the GM's screen, the players' seats and the HTTP API."""
