"""The `beliefscope` command. Results go to standard output, notes and progress to standard error."""

import signal


def main() -> None:
    # Until the libraries are loaded there is nothing to tidy up, so Ctrl-C simply ends the process.
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from beliefscope_ui.hosts.cli.program import run_program

    signal.signal(signal.SIGINT, usual)
    run_program()
