"""Scores the five strategies of baseline.py on the cases in a JSON file, and prints the seconds that took."""

import json
import sys
import time
from pathlib import Path

import baseline
import numpy as np


def main(path: str) -> None:
    bank = json.loads(Path(path).read_text())
    cases = []
    for matrix in bank:
        truth = np.array(matrix["truth"], dtype=float)
        for holes in matrix["draws"]:
            observed = truth.copy()
            observed.flat[holes] = np.nan
            cases.append((truth, observed))

    start = time.perf_counter()
    for truth, observed in cases:
        hidden = np.isnan(observed)
        values = truth[hidden]
        unit = values.std() or np.ptp(truth)
        for strategy in baseline.STRATEGIES:
            _ = np.sqrt(np.mean((baseline.complete(strategy, observed)[hidden] - values) ** 2)) / unit
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(sys.argv[1])
