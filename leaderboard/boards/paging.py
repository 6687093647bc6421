"""One page of a ranked table, with the viewer's own line wherever it falls."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from puzzles_app.models import Player

from ..models import Leaderboard, Total
from .bands import Place

LINES = 50
OWN_PAGE = "mine"

Line = dict[str, Any]


@dataclass(frozen=True)
class Page:
    number: int
    last: int
    lines: list[Line]
    # The viewer's line, when it belongs on an earlier or a later page.
    above: Line | None = None
    below: Line | None = None

    @property
    def stretches(self) -> list[list[Line]]:
        """The lines to show, in groups that each run without a break."""
        groups = [[self.above] if self.above else [], self.lines, [self.below] if self.below else []]
        return [group for group in groups if group]

    @property
    def shown(self) -> list[Line]:
        return [line for group in self.stretches for line in group]

    @property
    def podium(self) -> list[Line]:
        return self.lines[:3] if self.number == 1 else []


@dataclass(frozen=True)
class Ranking:
    """`rows` has one row a player, ranked by the field `by`. A line holds that, `fields` and a name."""

    rows: QuerySet[Any]
    by: str
    fields: tuple[str, ...] = ()
    highest_first: bool = True
    size: int = field(default_factory=lambda: LINES)
    with_stars: bool = True
    # Where a value of `by` stands, for a table that is too large to be counted on each view.
    place: Callable[[int], Place] | None = None

    def page(self, asked: str, viewer: Player | None) -> Page:
        """A page that does not exist gives the nearest that does."""
        found = self._lines(self.rows.filter(player=viewer)) if viewer and viewer.user_id else []
        rank, players = (self.place or self._counted_place)(found[0][self.by] if found else 0)
        own = found[0] | {"rank": rank, "own": True} if found else None
        last = max(1, math.ceil(players / self.size))
        if asked == OWN_PAGE and own:
            number = (rank - 1 + self._ties_before(own)) // self.size + 1
        else:
            number = int(asked[:12]) if asked.isascii() and asked.isdigit() else 1
        number = max(1, min(number, last))
        lines = self._ranked((number - 1) * self.size, players)
        for line in lines:
            line["own"] = own is not None and line["player"] == own["player"]
        if own is None or any(line["own"] for line in lines):
            return Page(number, last, lines)
        if lines and (rank, own["player"]) < (lines[0]["rank"], lines[0]["player"]):
            return Page(number, last, lines, above=own)
        return Page(number, last, lines, below=own)

    def _counted_place(self, value: int) -> Place:
        ahead = Q(**{f"{self.by}__{'gt' if self.highest_first else 'lt'}": value})
        return Place(**self.rows.aggregate(rank=Count("player", filter=ahead) + 1, players=Count("player")))

    def _in_order(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.order_by(f"-{self.by}" if self.highest_first else self.by, "player_id")

    def _lines(self, rows: QuerySet[Any]) -> list[Line]:
        added: dict[str, Any] = {} if "name" in self.fields else {"name": F("player__user__username")}
        if self.with_stars:
            ever = Total.objects.filter(player=OuterRef("player"), **Leaderboard()._asdict())
            added["ever_solved"] = Subquery(ever.values("solved"))
        return list(self._in_order(rows).values("player", self.by, *self.fields, **added)[: self.size])

    def _ties_before(self, line: Line) -> int:
        return self.rows.filter(player__lt=line["player"], **{self.by: line[self.by]}).count()

    def _ranked(self, start: int, players: int) -> list[Line]:
        # Skipping is done within the index, and from whichever end is nearer.
        keys = self._in_order(self.rows).values_list("player", flat=True)
        if start <= players // 2:
            keys = keys[start : start + self.size]
        else:
            keys = keys.reverse()[max(0, players - start - self.size) : players - start]
        lines = self._lines(self.rows.filter(player__in=list(keys)) if start else self.rows)
        for place, line in enumerate(lines):
            if place == 0:
                line["rank"] = start + 1 - (self._ties_before(line) if start else 0)
            elif line[self.by] == lines[place - 1][self.by]:
                line["rank"] = lines[place - 1]["rank"]
            else:
                line["rank"] = start + place + 1
        return lines
