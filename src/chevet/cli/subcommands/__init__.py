"""The work of `chevet do`, `run`, `play`, `import` and `export`."""
