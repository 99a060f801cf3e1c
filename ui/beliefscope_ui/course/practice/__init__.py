"""Problems to work by hand: on a page, and on paper."""
