import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgcn import InputError, NodeSplit
from kgcn.graphs.splits import ppnp_split, stratified_split


def test_ppnp_split_with_four_classes():
    labels = pd.Categorical(np.arange(3000) % 4)
    split, other = ppnp_split(labels, 1500, 1), ppnp_split(labels, 1500, 2)
    assert len(set(split.all)) == 80 + 500 + 1500
    assert labels[split.train].tolist() == np.arange(4).repeat(20).tolist()
    assert np.array_equal(split.test, other.test)
    assert not np.array_equal(split.train, other.train)
    known = np.random.RandomState(4143496719).choice(3000, 1500, replace=False)
    assert set(ppnp_split(labels, 1500, 1, tuning=True).all) == set(known)


def test_ppnp_split_names_a_class_that_is_too_small():
    with pytest.raises(InputError, match="Class rare"):
        ppnp_split(pd.Categorical(["common"] * 2990 + ["rare"] * 10), 1500, 0)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5), st.integers(0, 9))
def test_stratified_split_fits_any_sizes(sizes, seed):
    sizes = [*sizes, 3]
    labels = pd.Categorical([None, *np.arange(len(sizes)).repeat(sizes), None])
    split = stratified_split(labels, seed)
    assert sorted(split.all) == list(range(1, sum(sizes) + 1))
    assert set(labels[split.train]) == set(range(len(sizes)))
    for part in split.stop, split.test:
        assert set(labels[part]) == {c for c, size in enumerate(sizes) if size >= 3}


def test_too_few_labels():
    with pytest.raises(InputError, match=r"Class . has only 1"):
        stratified_split(pd.Categorical(["a", "b", None]), 0)


def test_own_splits_are_checked():
    assert NodeSplit(np.array([False, True]), [0], [2]).train.tolist() == [1]
    for parts in ([0], [0], [1]), ([0], [], [1]), ([0], [-1], [1]), ([0.5], [1], [2]):
        with pytest.raises(InputError):
            NodeSplit(*parts)
