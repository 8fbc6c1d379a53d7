"""Gaussieve: `main.py [FILE]` opens the window, and `main.py sample` or `check` works without one."""

import sys
from multiprocessing import freeze_support

from app.launch import main

if __name__ == "__main__":
    freeze_support()
    sys.exit(main())
