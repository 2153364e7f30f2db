"""The command language: lines to typed commands and back, completion, and scene files."""
