"""`python -m beliefscope_ui` is the `beliefscope` command."""

from beliefscope_ui.hosts.cli import main

main()
