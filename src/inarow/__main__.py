import sys

from inarow.cli.main import main

sys.exit(main())
