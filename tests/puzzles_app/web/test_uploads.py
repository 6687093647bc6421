import random

import pytest

from puzzles_app.web.uploads import TAIL_BYTES, BodyEnds

LIMIT = 256 * 1024


@pytest.mark.parametrize("step", [1000, 65_536, 10_000_000])
@pytest.mark.parametrize("size", [10, LIMIT - 1, LIMIT, LIMIT + 1, 3_000_000])
def test_a_body_is_kept_whole_up_to_the_limit_and_never_more_of_it(size, step):
    body, ends = random.Random(1).randbytes(size), BodyEnds()
    for start in range(0, size, step):
        ends.add(body[start : start + step])
        assert len(ends.head) + len(ends.tail) <= LIMIT
    kept = body if size <= LIMIT else body[: LIMIT - TAIL_BYTES] + body[-TAIL_BYTES:]
    assert (ends.head + ends.tail, ends.size) == (kept, size)
