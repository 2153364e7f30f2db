"""What runs beside Pyodide, in a web worker."""
