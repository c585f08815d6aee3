"""Prints, as JSON, the relative errors of scikit-learn's imputers on each matrix of a bank."""

import json
import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer, KNNImputer


def main(folder):
    warnings.simplefilter("ignore")
    errors = {"KNNImputer": [], "IterativeImputer": []}
    for path in sorted(folder.glob("gabarito_*.npy")):
        truth, observed = np.load(path), np.load(path.with_name(path.name.replace("gabarito", "observada")))
        hidden = np.isnan(observed)
        # The imputers drop an empty column, and keep_empty_features stops some versions from iterating.
        observed[:, hidden.all(axis=0)] = np.nanmean(observed)
        for imputer in KNNImputer(), IterativeImputer():
            miss = imputer.fit_transform(observed)[hidden] - truth[hidden]
            errors[type(imputer).__name__].append(np.sqrt(np.mean(miss**2)) / truth[hidden].std())
    print(json.dumps(errors))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
