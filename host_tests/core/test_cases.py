"""Games whose answers come from other programs: see data/README.md."""

from pathlib import Path

import pytest

from support import cases

DATA = Path(__file__).parents[1] / "data"
CASES = [
    pytest.param(case, id=f"{name}-{line}")
    for name in ("original", "modern")
    for line, case in enumerate(cases.read(DATA / f"{name}.jsonl"), 1)
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert cases.play(case) == case["expect"]
