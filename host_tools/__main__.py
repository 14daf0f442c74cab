"""`python -m host_tools` is `halfseek`, for when pip's scripts are not on the PATH, as on Windows."""

import sys

from host_tools.cli import main

sys.exit(main())
