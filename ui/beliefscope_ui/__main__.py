"""`python -m beliefscope_ui` is the `beliefscope` command."""

from beliefscope_ui.cli import main

main()
