"""Writes a bank of real tables and patterned matrices: make_bank.py DIR SEED.

The real ones are cut at random from the data sets and photographs that come
with scikit-learn. The seed picks the cuts, the patterns' values and the holes.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn import datasets


def real_tables(rng):
    def cut(table, rows, cols):
        chosen = np.sort(rng.choice(len(table), min(rows, len(table)), replace=False))
        return table[chosen][:, :cols]

    cancer, wine, linnerud = datasets.load_breast_cancer().data, datasets.load_wine().data, datasets.load_linnerud()
    yield cut(datasets.load_iris().data, 40, 4)
    yield cut(wine, 40, 13)
    yield cut(wine, 24, 12).T
    yield cut(cancer, 40, 30)
    yield cut(cancer, 20, 10)
    yield cut(datasets.load_diabetes(scaled=False).data, 40, 10)
    yield np.hstack([linnerud.data, linnerud.target])
    digits = datasets.load_digits().images
    yield digits[rng.integers(len(digits))]
    yield np.block([[digits[rng.integers(len(digits))] for _ in range(3)] for _ in range(3)])
    for photograph in datasets.load_sample_images().images:
        grey = photograph.mean(axis=2)
        for side, step in (32, 10), (24, 3):
            top, left = (rng.integers(n - side * step) for n in grey.shape)
            crop = grey[top : top + side * step, left : left + side * step]
            yield crop.reshape(side, step, side, step).mean(axis=(1, 3))
    flowers = cut(datasets.load_iris().data, 25, 4)
    yield np.linalg.norm(flowers[:, None] - flowers, axis=2)
    yield np.corrcoef(cut(cancer, 100, 20).T)


def patterns(rng):
    m, n = rng.integers(7, 15, 2)
    i, j = np.indices((m, n))
    yield np.outer(rng.integers(1, 12, m), rng.integers(1, 12, n))
    yield rng.integers(0, 20, m)[i] + rng.integers(0, 20, n)[j]
    yield (i + j) % rng.integers(2, 5)
    yield rng.integers(0, 20, (5, 5))[i // 3, j // 3]
    yield np.abs(i - j)
    yield np.minimum(i, j)
    yield np.hypot(i - m / 2, j - n / 2) < rng.uniform(2.5, 4)
    yield np.clip(np.round(3 + rng.normal(size=(m, 2)) @ rng.normal(size=(2, n))), 1, 5)
    yield rng.normal(size=(m, n))
    towns = rng.uniform(0, 100, (15, 2))
    yield np.round(np.linalg.norm(towns[:, None] - towns, axis=2))
    yield 100 + np.cumsum(rng.normal(size=(36, 1)) + 0.6 * rng.normal(size=(36, 6)), axis=0) * rng.uniform(0.5, 3, 6)
    hours = np.arange(24)
    daily = rng.uniform(2, 6, (8, 1)) * np.sin((hours + rng.uniform(-2, 2, (8, 1))) * np.pi / 12)
    yield 22 + daily + rng.normal(0, 0.3, (8, 24))


def main(folder, seed):
    rng = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    tables = [table for _ in range(2) for table in (*real_tables(rng), *patterns(rng))]
    for number, table in enumerate(tables, 1):
        truth = np.ascontiguousarray(table, dtype=np.float64)
        while True:
            mask = rng.random(truth.shape) > rng.uniform(0.15, 0.4)
            if mask.any(axis=0).all() and mask.any(axis=1).all() and np.ptp(truth[~mask]) > 0:
                break
        np.save(folder / f"gabarito_{number:02d}.npy", truth)
        np.save(folder / f"observada_{number:02d}.npy", np.where(mask, truth, np.nan))
        np.save(folder / f"mascara_{number:02d}.npy", mask.astype(np.int64))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
