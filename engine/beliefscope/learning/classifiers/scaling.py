"""Puts features of any unit and frequency on one footing. No class is looked at here."""

from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats, Sparse, csr_array
from beliefscope.learning.classifiers.linear import Table

_WIDEST_SPREAD = 2.0


class Columns(NamedTuple):
    """What each column of a table is like."""

    unit: Floats
    """A typical step: a mostly empty or two-valued column's usual entry, else two standard deviations."""
    mean: Floats
    variance: Floats
    """In squared units."""
    filled: Floats
    """The share of entries that are not 0."""


def columns(table: Sparse) -> Columns:
    """Measure a table that has at least one row."""
    size, width = table.shape
    column = table.indices.astype(np.intp)
    largest = np.zeros(width)
    np.maximum.at(largest, column, np.abs(table.data))
    largest[largest < 1e-300] = 1
    values = table.data / largest[column]  # so that no square overflows
    stored, filled = np.bincount(column, minlength=width), np.bincount(column, values != 0, width)
    total = np.bincount(column, values, width)
    mean = total / size
    variance = (np.bincount(column, (values - mean[column]) ** 2, width) + (size - stored) * mean**2) / size
    entry = np.sqrt(np.bincount(column, values**2, width) / np.maximum(filled, 1))
    two_valued = np.abs(total) == filled
    unit = np.where(two_valued | (2 * filled < size), entry, 2 * np.sqrt(variance))
    unit[unit == 0] = 1
    return Columns(unit * largest, mean * largest, variance / unit**2, filled / size)


def feature_spreads(features: Sparse, examples: int) -> Floats:
    """How large each feature's weight may be expected to be, for logistic regression.

    Rare features get more room (inverse document frequency), the more so as there are examples to learn
    them from. All features share one budget, so a thousand words are held tighter than two measurements.
    """
    unit, _, variance, filled = columns(features)
    rarity = (1 - np.log(np.maximum(filled, 1 / features.shape[0]))) ** (examples / (examples + 500))
    budget = 400 / np.sqrt(max(examples, 1))
    spread = rarity * np.sqrt(budget / max(variance @ rarity**2, 1e-12))
    spreads: Floats = np.minimum(spread, _WIDEST_SPREAD) / unit
    return spreads


def scaled(table: Table, factors: Floats) -> Table:
    """Each column times its factor."""
    if isinstance(table, np.ndarray):
        return table * factors
    return csr_array((table.data * factors[table.indices], table.indices, table.indptr), shape=table.shape)


def squared(table: Table) -> Table:
    """Each entry squared."""
    if isinstance(table, np.ndarray):
        return table**2
    return csr_array((table.data**2, table.indices, table.indptr), shape=table.shape)
