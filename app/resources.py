"""Where the files that ship with the program are: in a checkout, a wheel and the bundle alike."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
RESOURCES = ROOT / "resources"
