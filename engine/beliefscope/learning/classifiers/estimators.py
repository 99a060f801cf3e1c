"""scikit-learn's classifiers, made to answer for every class of the graph."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints, Sparse, csr_array
from beliefscope.core.errors import InputError
from beliefscope.learning.classifiers.linear import Linear, Table
from beliefscope.learning.classifiers.scaling import columns, scaled

_WIDEST_DENSE = 64


@dataclass(frozen=True)
class Estimator:
    """A fitted classifier whose arithmetic is not shown."""

    fitted: Any
    prepare: Callable[[Sparse], Table]
    count: int

    def beliefs(self, inputs: Sparse) -> Floats:
        """A class without examples gets 0. An estimator without probabilities gives its class all."""
        table = self.prepare(inputs)
        beliefs = np.zeros((table.shape[0], self.count))
        try:
            if hasattr(self.fitted, "predict_proba"):
                beliefs[:, self.fitted.classes_] = np.nan_to_num(self.fitted.predict_proba(table))
            else:
                beliefs[np.arange(len(beliefs)), self.fitted.predict(table)] = 1
        except ValueError as error:
            raise InputError(f"{type(self.fitted).__name__} could not classify: {error}") from error
        beliefs[~beliefs.any(axis=1)] = 1
        beliefs /= beliefs.sum(axis=1, keepdims=True)
        return beliefs


class Tree(Estimator):
    """A decision tree, whose tests are shown."""

    def path(self, inputs: Sparse) -> tuple[list[tuple[int, float, bool]], int]:
        """One row's tests (the input, the threshold, and whether it is over), and how many examples end in its leaf."""
        tree, met = self.fitted.tree_, self.fitted.decision_path(self.prepare(inputs)).indices.tolist()
        tests = [(tree.feature[at], tree.threshold[at], to == tree.children_right[at]) for at, to in pairwise(met)]
        return tests, int(tree.n_node_samples[met[-1]])


type Model = Linear | Estimator


def fit_estimator(classifier: Any, inputs: Sparse, labels: Ints, count: int, seed: int) -> Model:
    """Train the classifier with this name, or a copy of this estimator, which gets the inputs unscaled."""
    if not isinstance(classifier, str):
        classifier = _copy(classifier, seed)
    if len(np.unique(labels)) < 2 or not columns(inputs).variance.any():
        return Linear(np.zeros((inputs.shape[1], count)), np.log(np.bincount(labels, minlength=count) + 1.0))
    if isinstance(classifier, str):
        return _NAMED[classifier](inputs, labels, count, seed)
    from sklearn.utils import get_tags

    sparse = get_tags(classifier).input_tags.sparse
    prepare = _compact if sparse else csr_array.toarray
    return Estimator(_fitted(classifier, prepare(inputs), labels), prepare, count)


def _naive_bayes(inputs: Sparse, labels: Ints, count: int, seed: int) -> Model:
    """Bernoulli for yes-or-no inputs, multinomial for many counts, and Gaussian for the rest."""
    from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB

    width, binary = inputs.shape[1], np.isin(inputs.data, (0, 1)).all()
    if not binary and (width <= _WIDEST_DENSE or inputs.data.min() < 0):
        unit = columns(inputs).unit

        def prepare(table: Sparse) -> Table:
            return table.toarray() / unit

        return Estimator(_fitted(GaussianNB(var_smoothing=0.05), prepare(inputs), labels), prepare, count)
    model = _fitted(BernoulliNB() if binary and width <= _WIDEST_DENSE else MultinomialNB(), inputs, labels)
    weights, bias = model.feature_log_prob_.T, model.class_log_prior_
    if isinstance(model, BernoulliNB):
        absent = np.log1p(-np.exp(weights))
        weights, bias = weights - absent, bias + absent.sum(axis=0)
    return _for_all_classes(weights, bias, labels, count)


def _tree(inputs: Sparse, labels: Ints, count: int, seed: int) -> Model:
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(min_samples_leaf=min(1 + len(labels) // 100, 5), random_state=seed)
    return Tree(_fitted(tree, _compact(inputs), labels), _compact, count)


def _svm(inputs: Sparse, labels: Ints, count: int, seed: int) -> Model:
    """A linear SVM. It has no probabilities, so its belief is the softmax of its margins."""
    from sklearn.svm import LinearSVC

    unit, centre, prepare = _standardiser(inputs)
    strength = 1 / max(columns(inputs).variance.sum(), 1)
    model = _fitted(LinearSVC(C=strength, random_state=seed), prepare(inputs), labels)
    weights = model.coef_.T / unit[:, None]
    bias = model.intercept_ - centre @ weights
    if len(bias) == 1:
        weights, bias = weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    return _for_all_classes(weights, bias, labels, count)


def _neural(inputs: Sparse, labels: Ints, count: int, seed: int) -> Model:
    from sklearn.neural_network import MLPClassifier

    prepare = _standardiser(inputs)[2]
    network = MLPClassifier((16,), solver="lbfgs", alpha=1.0, max_iter=60, random_state=seed)
    return Estimator(_fitted(network, prepare(inputs), labels), prepare, count)


_NAMED = {"naive-bayes": _naive_bayes, "tree": _tree, "svm": _svm, "neural": _neural}


def _standardiser(inputs: Sparse) -> tuple[Floats, Floats, Callable[[Sparse], Table]]:
    """Each column's unit and centre, and what applies them. Only a column without zeros is centred."""
    unit, mean, _, filled = columns(inputs)
    centre = np.where(filled == 1, mean, 0)

    def prepare(table: Sparse) -> Table:
        if centre.any():
            table = table - csr_array(np.ones((table.shape[0], 1))) @ csr_array(centre[None])
        return scaled(_compact(table), 1 / unit)

    return unit, centre, prepare


def _compact(table: Sparse) -> Table:
    """Dense if it is narrow, else sparse with the 32-bit indices that scikit-learn wants."""
    if table.shape[1] <= _WIDEST_DENSE:
        return table.toarray()
    return csr_array((table.data, table.indices.astype(np.int32), table.indptr.astype(np.int32)), table.shape)


def _for_all_classes(weights: Floats, bias: Floats, labels: Ints, count: int) -> Linear:
    """From a column for each class that has examples."""
    places = np.eye(count)[np.unique(labels)]
    return Linear(weights @ places, bias @ places).favouring(labels)


def _copy(estimator: Any, seed: int) -> Any:
    """An unfitted copy, seeded wherever the caller has not seeded it."""
    from sklearn.base import clone, is_classifier

    if isinstance(estimator, type) or not hasattr(estimator, "__sklearn_tags__") or not is_classifier(estimator):
        raise InputError(
            "The option classifier must be a name, or a scikit-learn classifier such as "
            f"RandomForestClassifier(), not '{str(estimator)[:60]}'."
        )
    copy = clone(estimator)
    unseeded = [key for key, value in copy.get_params().items() if key.endswith("random_state") and value is None]
    return copy.set_params(**dict.fromkeys(unseeded, seed))


def _fitted(estimator: Any, inputs: Table, labels: Ints) -> Any:
    from sklearn.exceptions import ConvergenceWarning

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            return estimator.fit(inputs, labels)
    except ValueError as error:
        raise InputError(f"{type(estimator).__name__} could not be trained: {error}") from error
