"""Homebrew and preparation as TOML."""
