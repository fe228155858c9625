from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from kakuro_cp.masks import mask_of
from kakuro_cp.presolve.runs import narrowing


@given(st.lists(st.sets(st.integers(1, 9), min_size=2), min_size=1, max_size=4), st.data())
def test_a_run_keeps_exactly_the_digits_of_its_fillings(domains, data):
    total = sum(data.draw(st.sampled_from(sorted(digits))) for digits in domains)
    fillings = [f for f in product(*domains) if sum(f) == total and len(set(f)) == len(f)]
    masks = list(map(mask_of, domains))
    narrowed = narrowing(total, *masks)
    if fillings:
        assert [narrowed.get(mask, mask) for mask in masks] == list(map(mask_of, zip(*fillings)))
    else:
        assert narrowed is None
