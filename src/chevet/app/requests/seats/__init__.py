"""The players' phones and the shared screen."""
