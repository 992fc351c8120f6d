"""The command `boolearn`."""

import signal
import sys

from boolearn import _native


def main() -> int:
    # Python's own handler would wait for the program to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(_native.__file__, ["boolearn", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
