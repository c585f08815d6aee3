"""Prints the seconds that the quicker of two peers takes to fill a CSV file from its 3 nearest rows, reading aside."""

import sys
import time

import baseline
import numpy as np
from sklearn.impute import KNNImputer


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    table = np.loadtxt(sys.argv[1], delimiter=",")
    peers = lambda: baseline.complete("vizinhas", table), lambda: KNNImputer(n_neighbors=3).fit_transform(table)
    print(min(seconds(peer) for peer in peers for _ in range(2)))
