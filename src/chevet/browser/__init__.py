"""Chevet as one HTML file: `shell` is its document, `worker` runs the application, `builder` packs both."""
