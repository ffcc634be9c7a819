"""Chromium's sampling of allocations, forced on, does not crash the stage: see padding.wat."""

import pytest

SAMPLING = {
    "ProcessSamplingProbability": 1,
    "AllocationSamplingMultiplier": 100,
    "AllocationSamplingRange": 1,
    "MaxAllocations": 2048,
    "MaxMetadata": 2048,
    "TotalPages": 4096,
}
# New types make V8 discard optimised code, and for that it allocates on Python's stack.
MANY_TYPES = """
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction
for kind in (int, float, str, complex, Fraction, Decimal, lambda n: (n,), lambda n: b"%d" % n):
    for holder in (list, tuple, set, dict.fromkeys, deque, Counter):
        for n in range(4000):
            value = kind(n)
            held = holder([value, value + value])
            value in held, len(held), repr(held), [*held] == [value]
print("done")
"""


# Without the padding, each test crashes about every second browser.
@pytest.fixture(params=range(3))
def sampling_browser(start_own_chromium):
    settings = "/".join(f"{name}/{value}" for name, value in SAMPLING.items())
    return start_own_chromium(f"--enable-features=GwpAsanMalloc:{settings}")


def test_a_program_runs(sampling_browser, playground_url):
    assert sampling_browser.open(playground_url).run_to_end(MANY_TYPES).strip() == "done"


@pytest.mark.slow
def test_packages_are_installed(sampling_browser, numpy_lab_url):
    sampling_browser.open(numpy_lab_url, "import numpy\nprint('total', numpy.ones(3).sum())")
    assert sampling_browser.wait_for_log("total").strip() == "total 3.0"
