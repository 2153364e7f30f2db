"""The application: all that a screen can ask, with no HTTP, thread or socket in it."""
