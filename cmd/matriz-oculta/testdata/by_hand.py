"""The scripts that a student would write instead of `complete` and `tournament --bank`, to be timed whole."""

import sys
from pathlib import Path

import baseline
import numpy as np


def complete(strategy: str, path: str) -> None:
    np.savetxt(sys.stdout, baseline.complete(strategy, np.loadtxt(path, delimiter=",")), delimiter=",", fmt="%.17g")


def bank(folder: str) -> None:
    for path in sorted(Path(folder).glob("gabarito_*.npy")):
        truth, observed = np.load(path), np.load(path.with_name(path.name.replace("gabarito", "observada")))
        hidden = np.isnan(observed)
        for strategy in baseline.STRATEGIES:
            misses = baseline.complete(strategy, observed)[hidden] - truth[hidden]
            print(path.stem, strategy, np.sqrt(np.mean(misses**2)) / (truth[hidden].std() or np.ptp(truth)))


if __name__ == "__main__":
    {"complete": complete, "bank": bank}[sys.argv[1]](*sys.argv[2:])
