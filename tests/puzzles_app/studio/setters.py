"""A visitor who uses the editor."""

from puzzles_app.engine import exact
from puzzles_app.engine.grid import Grid
from puzzles_app.engine.studio.drafts import Draft
from puzzles_app.models import Puzzle
from tests import cast

HARD = cast.generated("hard")[0]["grid"]
MARKUP = '<b>"Tom" & Jerry</b>'


def with_a_spare_clue(rows=HARD):
    """The same puzzle, with one more clue that its wall meets."""
    grid = Grid.from_rows(rows)
    wall = exact.solve(grid).solution
    cell = next(cell for cell, clue in enumerate(grid.clues) if not clue and cell not in wall)
    return Draft(grid).with_clues({cell: grid.rules.clues(grid.ring_of(cell, wall))[0]}).grid.rows()


class Setter(cast.Visitor):
    def ask(self, route, grid=HARD, **fields):
        return self.post(f"/api/editor/{route}/", {"grid": grid, **fields})

    def reply(self, route, grid=HARD, **fields):
        return self._accepted(self.ask(route, grid, **fields))

    def share(self, grid=HARD, **fields):
        return Puzzle.objects.get(slug=self.reply("share", grid, **fields)["url"].split("/")[-2])

    def paste(self, text):
        form = {"text": text, "csrfmiddlewaretoken": self.client.cookies["csrftoken"].value}
        return self.client.post("/import/", form, follow=True)

    def own_page(self):
        return self.client.get("/editor/mine/").text

    def submit(self, **form):
        token = self.client.cookies["csrftoken"].value
        return self.client.post("/editor/mine/", form, headers={"X-CSRFToken": token})
