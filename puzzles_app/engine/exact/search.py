"""Search by SAT, with the rule that a colour is joined added only where a shading breaks it."""

from collections.abc import Iterator

from pysat.solvers import Minisat22

from ..bits import Layout
from ..variations import Colour
from .allowance import Allowance
from .clauses import Clauses
from .forced import Start

# The SAT solver cannot watch the clock, so it hands back after this many conflicts.
SLICE = 200


def walls(layout: Layout, start: Start, allowance: Allowance, *, varied: bool = False) -> Iterator[int]:
    """Each solution in turn. With `varied`, only those that give some cell a colour that it has not had."""
    unchanged, last = start.grey, 0
    clauses = Clauses(layout, start)
    bits = clauses.bits

    with Minisat22() as sat:
        for clause in clauses.local():
            sat.add_clause(clause)
        if varied:
            # The editor builds on these solutions, so they start from a full wall. Otherwise the solver's own
            # choice, white first, is quicker.
            sat.set_phases(range(1, len(bits)))
        sat.conf_budget(SLICE)
        while True:
            # With expect_interrupt the library releases the GIL and leaves signal handlers alone.
            satisfied = sat.solve_limited(expect_interrupt=True)
            if satisfied is None:
                allowance.spend(SLICE)
                sat.conf_budget(SLICE)
                continue
            if not satisfied:
                return
            wall = sum([bits[literal] for literal in sat.get_model() or () if literal > 0], start.black)
            cuts = [cut for colour in start.rules.joined for cut in clauses.cuts(colour, wall)]
            allowance.spend(1 + len(cuts))
            for cut in cuts:
                sat.add_clause(cut)
            if not cuts:
                yield wall
                if varied:
                    unchanged, last = unchanged & ~(wall ^ (last or wall)), wall
                    whiten = unchanged & wall
                    sat.set_phases([-n if bits[n] & whiten else n for n in range(1, len(bits))])
                sat.add_clause(clauses.some(Colour.BLACK, unchanged & ~wall, unchanged & wall))
