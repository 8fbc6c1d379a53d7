"""`python -m gaussieve`, which needs no launcher on the path."""

import sys

from app.launch import main

if __name__ == "__main__":
    sys.exit(main())
