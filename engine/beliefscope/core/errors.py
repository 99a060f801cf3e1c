"""The one exception that stands for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The message is plain text, written for the person who gave it."""
