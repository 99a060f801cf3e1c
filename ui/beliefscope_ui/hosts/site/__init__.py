"""The static site: plain files for any host, with the desk running in each visitor's browser."""
