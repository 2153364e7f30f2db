"""Characters as rows of cells: CSV, pasted cells and workbooks."""
