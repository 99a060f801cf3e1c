"""The names that people type."""

from beliefscope.core.errors import InputError
from beliefscope.core.untrusted import checked_text

LONGEST_NAME = 200


def new_name(name: object, what: str) -> str:
    """The name with its spaces tidied, if it can be printed."""
    tidy = " ".join(checked_text(name, f"The name of a {what}").split())
    if not 0 < len(tidy) <= LONGEST_NAME or min(tidy) < " ":
        raise InputError(f"The name of a {what} needs 1 to {LONGEST_NAME} printable characters.")
    return tidy
