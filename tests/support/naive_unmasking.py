"""Unmasking as the paper describes it: a new LinearSVC for every round."""

import numpy as np
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC


def naive_rounds(train, test, cost, **settings):
    """Yield each round's weighted F1 and the set of columns that it removed."""
    columns = np.unique(train.matrix.indices)
    fitted, scored = (part.matrix[:, columns].astype(np.float64) for part in (train, test))
    while len(columns):
        svm = LinearSVC(C=cost, class_weight="balanced", random_state=0, **settings)
        svm.fit(fitted, train.truth.argmax(axis=1))
        truth, answers = test.truth.argmax(axis=1), svm.predict(scored)
        picks = np.r_[svm.coef_.argmax(axis=1), svm.coef_.argmin(axis=1)]
        yield f1_score(truth, answers, average="weighted"), set(columns[picks].tolist())
        kept = np.delete(np.arange(len(columns)), picks)
        columns, fitted, scored = columns[kept], fitted[:, kept], scored[:, kept]
