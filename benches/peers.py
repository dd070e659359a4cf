"""Times NumPy and scikit-learn on the work that benches/peers.js gives the page, and prints JSON."""

import json
import time
import warnings
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from numpy.polynomial.chebyshev import chebvander
from numpy.random import RandomState
from oracle import Array, Link, Round, divide
from scipy.stats import rankdata
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LassoCV, LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler


def timed(work: Callable[[], Any], runs: int) -> dict[str, Any]:
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        errors = work()
        times.append(1000 * (time.perf_counter() - start))
    return {"ms": median(times[1:]), "errors": list(errors)}


def numpy_sweep(x: Array, y: Array) -> Any:
    """One QR for each fold gives all sixteen degrees."""
    basis, order, total = chebvander(2 * x - 1, 15), np.arange(len(y)), np.zeros(16)
    RandomState(42).shuffle(order)
    table = np.column_stack([basis, y])
    for held in np.array_split(order, 10):
        factor: Any = np.linalg.qr(np.delete(table, held, axis=0), mode="r")
        weights = np.cumsum(np.linalg.inv(factor[:16, :16]) * factor[:16, 16], axis=1)
        total += ((basis[held] @ weights - y[held, None]) ** 2).sum(axis=0)
    return total / len(y)


def numpy_hold_outs(x: Array, y: Array) -> Any:
    """All thousand fits of a degree in one batched solve."""
    random = RandomState(42)
    held, train = np.split(np.array([random.permutation(len(y)) for _ in range(1000)]), [9], axis=1)
    basis = chebvander(2 * x - 1, 5)
    rows = basis[train]
    gram, moments = rows.mT @ rows, rows.mT @ y[train, None]
    fits = [np.linalg.solve(gram[:, :size, :size], moments[:, :size]) for size in (2, 6)]
    return [np.mean((basis[held, : fit.shape[1]] @ fit - y[held, None]) ** 2) for fit in fits]


def pooled_errors(x: Array, y: Array, rounds: list[Round], degrees: list[int]) -> list[float]:
    def misses(degree: int, train: Array, held: Array) -> Any:
        model = make_pipeline(MinMaxScaler((-1, 1)), PolynomialFeatures(degree), LinearRegression(tol=1e-14))
        return model.fit(x[train], y[train]).predict(x[held]) - y[held]

    return [float(np.mean(np.concatenate([misses(degree, *r) for r in rounds]) ** 2)) for degree in degrees]


def polynomials(name: str, fragment: str, degrees: list[int], with_numpy: Callable[..., Any]) -> dict[str, Any]:
    link = Link.parse(fragment)
    x, y = link.sample()
    peers = {
        "NumPy": timed(lambda: with_numpy(x[:, 0], y), 50),
        "scikit-learn": timed(lambda: pooled_errors(x, y, divide(link, x, y)[0], degrees), 1),
    }
    rounds = [[rows.tolist() for rows in both] for both in divide(link, x, y)[0]]
    given = {"x": x[:, 0].tolist(), "y": y.tolist(), "rounds": rounds, "degrees": degrees}
    models = ",".join(f"poly:{degree}" for degree in degrees)
    return {"name": name, "link": f"{fragment}&candidates={models}", "peers": peers, "given": given}


def classifier(name: str, model: str, estimator: Any) -> dict[str, Any]:
    link = Link.parse(fragment := "data=patients&n=10000")
    x, y = link.sample()
    train, held = divide(link, x, y)[0][0]
    peer = timed(lambda: [1 - estimator.fit(x[train], y[train]).score(x[held], y[held])], 5)
    return {"name": name, "link": f"{fragment}&candidates={model}", "peers": {"scikit-learn": peer}}


def folded(name: str, fragment: str, model: str, score: Callable[[Array, Array, list[Round]], Any]) -> dict[str, Any]:
    link = Link.parse(fragment := f"{fragment}&split=kfold")
    x, y = link.sample()
    peer = timed(lambda: [score(x, y, divide(link, x, y)[0])], 3)
    return {"name": name, "link": f"{fragment}&candidates={model}", "peers": {"scikit-learn": peer}}


def error_rate(estimator: Any) -> Callable[[Array, Array, list[Round]], Any]:
    return lambda x, y, rounds: np.mean(cross_val_predict(estimator, x, y, cv=rounds) != y)


def auc_error(x: Array, y: Array, rounds: list[Round]) -> Any:
    """With the AUC's standard error by ranks, as a careful user would compute it."""
    model = make_pipeline(StandardScaler(), LogisticRegression())
    chances = cross_val_predict(model, x, y, cv=rounds, method="predict_proba")[:, 1]
    ranks = rankdata(chances)
    beaten = [(ranks[y == own] - rankdata(chances[y == own])) / np.sum(y != own) for own in (0, 1)]
    assert sum(np.var(shares, ddof=1) / len(shares) for shares in beaten) > 0
    return 1 - roc_auc_score(y, chances)


def with_words() -> dict[str, Any]:
    """The penguins' mass from three columns of words and one of numbers."""
    words = ["species", "island", "sex"]
    table = pd.read_csv("assets/samples/penguins.csv").dropna(subset=[*words, "bill_length_mm", "body_mass_g"])
    x, y = table[["bill_length_mm", *words]], table["body_mass_g"].to_numpy()
    prepare = make_column_transformer((StandardScaler(), ["bill_length_mm"]), (OneHotEncoder(), words))
    model, folds = make_pipeline(prepare, LinearRegression()), KFold(5, shuffle=True, random_state=42)
    peer = timed(lambda: [np.mean((cross_val_predict(model, x, y, cv=folds) - y) ** 2)], 5)
    link = f"data=penguins&{'&'.join(f'x={name}' for name in x)}&y=body_mass_g&split=kfold&candidates=poly:1"
    return {"name": "words in a pipeline, 5 folds", "link": link, "peers": {"scikit-learn": peer}}


def time_lasso_path() -> dict[str, Any]:
    """The 16 penalties that Curves tries on the diabetes data. LassoCV gets the features already standardized."""
    table = pd.read_csv("assets/samples/diabetes.csv").to_numpy()
    x, y = StandardScaler().fit_transform(table[:, :-1]), table[:, -1]
    penalties = [float(f"{mantissa}e{power}") for power in (0, -1, -2, -3) for mantissa in (63, 40, 25, 16, 10)][:16]
    folds = KFold(10, shuffle=True, random_state=42)
    sizes = [len(test) for _, test in folds.split(x)]
    peer = timed(lambda: np.average(LassoCV(alphas=penalties, cv=folds).fit(x, y).mse_path_, 1, sizes), 9)
    link = "data=diabetes&split=kfold&k=10&candidates=" + ",".join(f"lasso:1:{penalty}" for penalty in penalties)
    # The page standardizes within each fold, and LassoCV stops at a tolerance of 1e-4.
    return {"name": "lasso path, 10 folds", "link": link, "peers": {"scikit-learn": peer}, "tolerance": 5e-3}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    network = MLPClassifier(16, learning_rate_init=0.01, max_iter=100, n_iter_no_change=100, random_state=0)
    neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    sizes = {"kneighborsclassifier__n_neighbors": [1, 2, 3, 5, 10, 20, 50]}
    tuned = GridSearchCV(neighbours, sizes, cv=KFold(5, shuffle=True, random_state=42))
    cases = [
        polynomials("degrees 0 to 15, 10 folds", "n=1000&split=kfold&k=10", list(range(16)), numpy_sweep),
        polynomials("1,000 hold-outs", "n=30&split=subsample&repeats=1000", [1, 5], numpy_hold_outs),
        classifier("forest of 50", "forest:50", RandomForestClassifier(50, random_state=0)),
        classifier("network of 16, 100 epochs", "net:16:100", make_pipeline(StandardScaler(), network)),
        folded("5 neighbours, 32 features", "data=patients&n=10000&useless=30", "knn:5", error_rate(neighbours)),
        folded("nested cross-validation", "data=patients&n=2000", "tuned:knn", error_rate(tuned)),
        folded("AUC with its interval", "data=patients&n=10000&metric=auc", "logistic&intervals=1", auc_error),
        with_words(),
        time_lasso_path(),
    ]
    print(json.dumps(cases))
