"""The playground and the compare page, which work on the visitor's desk (see `session`)."""
