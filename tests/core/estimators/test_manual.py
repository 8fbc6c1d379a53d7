import re
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_manuals_examples_run_in_order_and_their_assertions_hold():
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), MANUAL.name, "exec"), {})
