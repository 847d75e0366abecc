"""Judging a conflict that is too large to solve, under any house rule and with no compiler."""
