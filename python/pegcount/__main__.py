"""The `pegcount` command."""

import signal
import sys

from pegcount import _native


def main() -> int:
    """Run the command line, and return its exit status."""
    # Python's handler would act on Ctrl-C only after the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["pegcount", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
