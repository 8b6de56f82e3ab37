"""Started by the phone-harness command, with the number of the pipe that brings the script."""

import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("phone-harness: Python scripts need Python 3.9 or newer. Upgrade it, or write the script in TypeScript.")

from phone_harness._runner import main

sys.exit(main(int(sys.argv[1])))
