"""The practice page and its worksheets."""
