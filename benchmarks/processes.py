"""How the load benchmark's pages grow from one process to two, on PostgreSQL. It needs Node.

python benchmarks/processes.py postgresql://USER@127.0.0.1/SCRATCH

It leaves 600 tables in that database.
"""

import argparse
import sys
from statistics import median

from load import COLUMNS, install, measure

RUNS = 3
SECONDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    database = parser.parse_args().database

    def served_by(workers: int) -> dict:
        flags = ["--db", database, "--workers", str(workers)]
        serve = [sys.executable, "-m", "fracas", "serve", *flags, "--port"]
        return measure("pages", SECONDS, lambda name, port, folder: [*serve, str(port)])

    install()
    runs = [(served_by(1), served_by(2)) for _ in range(RUNS)]
    print(f"{'':<16}{'one':>8}{'two':>8}{'ratio':>8}")
    for key, heading in COLUMNS.items():
        one, two = (median(run[place][key] for run in runs) for place in (0, 1))
        print(f"{heading:<16}{one:8.1f}{two:8.1f}{two / one:8.2f}")


if __name__ == "__main__":
    main()
