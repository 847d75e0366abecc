"""How much a test does: a little in `make test`, and all of it in `make test-slow`.

The slow set is the tests marked `slow`, and every module that imports `sized`.
"""

import pytest

is_slow_run = False  # `conftest.py` sets it, before any test is imported


def sized(small, large):
    return large if is_slow_run else small


def slow(*cases):
    """Those cases of a `parametrize` that are left to the slow set."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
