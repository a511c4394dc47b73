import sys

from exact.cli.main import main

sys.exit(main())
