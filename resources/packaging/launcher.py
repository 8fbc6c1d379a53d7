"""The installed `gaussieve` package.

The sources live in a private folder beside this file, so that a wheel installs no top-level `app` or `core`.
"""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent / "_bundle"))
    from app.launch.grammar import main

    return main()
