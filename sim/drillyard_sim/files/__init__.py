"""Reading and writing the files that players keep."""
