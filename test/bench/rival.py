"""scikit-learn and pandas at the same jobs. Each command prints JSON.

    rival.py memory TABLE RUNS MODEL...       times every solver once, then the fastest RUNS times, on our folds
    rival.py contest TABLE RUNS MODEL RIVAL   times one of RIVALS on our folds, and scores both sides
    rival.py whole TABLE MODEL=SOLVER...      from a CSV or Parquet file to metrics, with those solvers
    rival.py defaults TABLE RESPONSE          from the CSV to metrics, with four models as they come
    rival.py parquet TABLE                    writes the CSV as Parquet, unless that is done, and gives its path
"""

import json
import os
import sys
import time
import warnings
from importlib.metadata import version

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SOLVERS = {
    "lda": ["lsqr", "eigen"],
    "qda": ["svd", "eigen"],
    "logistic": ["lbfgs", "newton-cholesky"],
    "knn": ["brute", "kd_tree"],
}


def indicators(frame):
    return pd.get_dummies(frame, drop_first=True).to_numpy(float)


def with_categories(frame):
    words = frame.select_dtypes(exclude="number").columns
    return frame.astype(dict.fromkeys(words, "category")).set_axis(range(frame.shape[1]), axis=1)


def booster(trees, features):
    """Our shares of the rows and of the features, and one thread for each fold. Both sides have 255 bins."""
    from lightgbm import LGBMClassifier

    shares = {"subsample": 0.8, "subsample_freq": 1, "colsample_bytree": np.ceil(2 * features**0.5) / features}
    return LGBMClassifier(n_estimators=trees, reg_lambda=3, n_jobs=1, verbose=-1, **shares)


def forest():
    """It counts a row once however often it was drawn, so this stops at about the size that our nodes do."""
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(100, min_samples_split=14)


# For each rival: its package, what it makes of the data frame before the clock starts, and its estimator.
# The tree libraries are imported late, so that they cost the timed whole processes nothing.
RIVALS = {
    "LightGBM, 100 trees, 20 features": ("lightgbm", with_categories, lambda: booster(100, 20)),
    "LightGBM, 300 trees, 14 features": ("lightgbm", with_categories, lambda: booster(300, 14)),
    "RandomForestClassifier": ("scikit-learn", indicators, forest),
    "LogisticRegressionCV": (
        "scikit-learn",
        indicators,
        lambda: make_pipeline(StandardScaler(), LogisticRegressionCV(scoring="neg_log_loss")),
    ),
}


def named(package):
    return f"{package} {version(package)}"


def estimator(model, solver):
    if model == "lda":
        return LinearDiscriminantAnalysis(solver=solver)
    if model == "qda":
        return QuadraticDiscriminantAnalysis(solver=solver)
    if model == "logistic":
        return LogisticRegression(C=np.inf, solver=solver, tol=1e-8, max_iter=1000)
    return make_pipeline(StandardScaler(), KNeighborsClassifier(15, algorithm=solver, n_jobs=-1))


def held_out(model, choice, X, y, folds):
    """`choice` is a solver, and whether the cores go to the folds or to the solver's own threads."""
    solver, cores = choice.split("/")
    jobs = -1 if cores == "folds" else None
    return cross_val_predict(estimator(model, solver), X, y, cv=folds, method="predict_proba", n_jobs=jobs)[:, 1]


def read(table, response):
    frame = pd.read_parquet(table) if table.endswith(".parquet") else pd.read_csv(table)
    labels = frame.pop(response)
    return np.ascontiguousarray(frame.to_numpy()), (labels == labels.max()).to_numpy()


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def memory(table, runs, *models):
    seconds, (X, y) = timed(read, table, "y")
    results = {"rival": named("scikit-learn"), "load": {"seconds": [seconds]}}
    folds = PredefinedSplit(np.fromfile(f"{table}.folds", np.int32))
    for model in models:
        # A tree is hopeless in many dimensions, and brute force in few.
        solvers = SOLVERS[model] if model != "knn" else [SOLVERS[model][X.shape[1] < 10]]
        choices = [f"{solver}/{cores}" for solver in solvers for cores in ("threads", "folds")]
        best = min(choices, key=lambda choice: timed(held_out, model, choice, X, y, folds)[0])
        times, answers = zip(*(timed(held_out, model, best, X, y, folds) for _ in range(int(runs))))
        gaps = np.abs(answers[0] - np.fromfile(f"{table}.{model}")[1::2])
        results[model] = {"seconds": times, "choice": best, "gap": gaps.max(), "differing": (gaps > 1e-4).mean()}
    return results


def contest(table, runs, model, rival):
    package, prepare, make = RIVALS[rival]
    frame = pd.read_csv(table)
    y = frame.pop("y").to_numpy(str)
    X = prepare(frame)
    folds = PredefinedSplit(np.fromfile(f"{table}.folds", np.int32))

    def work():
        return cross_val_predict(make(), X, y, cv=folds, method="predict_proba", n_jobs=-1)

    warnings.simplefilter("ignore")
    times, answers = zip(*(timed(work) for _ in range(int(runs))))
    with open(f"{table}.classes") as file:
        ours = np.fromfile(f"{table}.{model}").reshape(len(y), -1)[:, np.argsort(json.load(file))]
    losses = [metrics.log_loss(y, probabilities) for probabilities in (ours, answers[0])]
    return {"rival": named(package), "seconds": times, "losses": losses}


def scored(y, probabilities):
    return {
        "confusion": metrics.confusion_matrix(y, probabilities > 0.5).tolist(),
        "roc_auc": metrics.roc_auc_score(y, probabilities),
        "mn_log_loss": metrics.log_loss(y, probabilities),
    }


FOLDS = StratifiedKFold(10, shuffle=True, random_state=1)


def whole(table, *choices):
    X, y = read(table, "y")
    return [scored(y, held_out(*choice.split("="), X, y, FOLDS)) for choice in choices]


def defaults(table, response):
    X, y = read(table, response)
    # QDA refuses this table's covariances at its default tolerance.
    models = [LogisticRegression(), LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis(tol=0), KNeighborsClassifier()]
    pipelines = [make_pipeline(StandardScaler(), model) for model in models]
    return [scored(y, cross_val_predict(model, X, y, cv=FOLDS, method="predict_proba")[:, 1]) for model in pipelines]


def parquet(table):
    path = table.removesuffix(".csv") + ".parquet"
    if not os.path.exists(path):
        pd.read_csv(table).to_parquet(f"{path}.part")
        os.rename(f"{path}.part", path)
    return path


if __name__ == "__main__":
    command = {"memory": memory, "contest": contest, "whole": whole, "defaults": defaults, "parquet": parquet}[sys.argv[1]]
    print(json.dumps(command(*sys.argv[2:])))
