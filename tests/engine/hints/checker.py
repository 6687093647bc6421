"""Checks what a hint shows as a player would, with the rules alone and nothing of the logic solver."""

from puzzles_app.engine.rules import breaches
from puzzles_app.engine.variations import Colour


def marks_of(part):
    return dict.fromkeys(part.black, True) | dict.fromkeys(part.white, False)


class Checker:
    """Marks are a dict from a cell to whether it is black. Each method raises if something does not hold."""

    def __init__(self, grid):
        self.grid = grid
        self.moves = self.pictures = 0

    def hint(self, given, black, white):
        marks = dict.fromkeys(black, True) | dict.fromkeys(white, False)
        marks = self.follow(marks, given.dots)
        if given.chain:
            supposed, *moves, end = given.chain
            assert marks_of(supposed) == {cell: not is_black for cell, is_black in marks_of(given).items()}
            self.contradiction(self.follow(marks | marks_of(supposed), moves), end)
        else:
            self.step(marks, given)

    def broken(self, marks):
        black = {cell for cell, is_black in marks.items() if is_black}
        return any(breaches(self.grid, black, set(marks) - black))

    def follow(self, marks, moves):
        for move in moves:
            self.moves += 1
            assert move.text and marks_of(move) and marks.keys().isdisjoint(marks_of(move))
            self.step(marks, move)
            marks = marks | marks_of(move)
        return marks

    def step(self, marks, step):
        """Every way to colour the cells that its pictures try either has a picture, or gives its cells."""
        decided = marks_of(step)
        for picture in step.pictures:
            self.picture(marks, picture, decided)
        self.covered(marks, [marks_of(picture) for picture in step.pictures], decided)

    def covered(self, marks, cases, decided):
        if any(case.items() <= marks.items() for case in cases) or self.broken(marks):
            return
        cases = [case for case in cases if all(marks.get(cell, case[cell]) == case[cell] for cell in case)]
        for cell in {cell for case in cases for cell in case} - marks.keys():
            for is_black in (True, False):
                self.covered(marks | {cell: is_black}, cases, decided)
            return
        assert decided, "a placement is left out"
        for cell, is_black in decided.items():
            assert marks.get(cell) is is_black or self.is_barred(marks | {cell: not is_black}, cell, marks), (
                cell
            )

    def is_barred(self, marks, cell, before):
        return cell not in before and (self.broken(marks) or self.has_crossing_colours(marks))

    def has_crossing_colours(self, marks):
        """Where both colours are joined, they change at most twice around a 2x2 or along the border."""
        grid, width = self.grid, self.grid.width
        if Colour.WHITE not in grid.rules.joined:
            return False
        marks, size = marks | dict.fromkeys(grid.clue_cells, False), grid.size
        rounds = [[c, c + 1, c + width + 1, c + width] for c in range(size - width) if (c + 1) % width]
        rounds.append([*range(width), *range(width - 1, size, width)])
        rounds[-1] += [*range(size - 1, size - width, -1), *range(size - width, 0, -width)]
        known = ([marks[cell] for cell in cells if cell in marks] for cells in rounds)
        return any(sum(each[at] != each[at - 1] for at in range(len(each))) > 2 for each in known)

    def contradiction(self, marks, end):
        if end.pictures:
            assert all(picture.fails for picture in end.pictures)
            self.step(marks, end)
        else:
            assert self.broken(marks)

    def picture(self, marks, picture, decided):
        self.pictures += 1
        assert marks.keys().isdisjoint(marks_of(picture))
        moves = picture.chain[: -1 if picture.fails else None]
        assert (picture.then_black, picture.then_white) == (
            tuple(cell for move in moves for cell in move.black),
            tuple(cell for move in moves for cell in move.white),
        )
        named = {*marks_of(picture), *decided, *picture.look}
        marks = marks | marks_of(picture)
        for move in moves:
            named |= self.named(marks, move)
            marks = self.follow(marks, [move])
        if picture.fails:
            self.contradiction(marks, picture.chain[-1])
            named |= self.with_rings(picture.fault)
            if "cut off from the rest" in picture.chain[-1].text:
                named |= self.route(marks, picture.fault)
        else:
            assert decided.items() <= marks.items()
        top, left, height, width = picture.window
        for y, x in (divmod(cell, self.grid.width) for cell in named):
            assert top <= y < top + height and left <= x < left + width, (picture.text, y, x)

    def named(self, marks, move):
        cells = {*marks_of(move), *move.cells}
        if "way out" in move.text or "every route" in move.text:
            blocked = {cell: not is_black for cell, is_black in marks_of(move).items()}
            return cells | self.route(marks | blocked, move.cells)
        return cells | (self.with_rings(move.cells) if "forces more cells" in move.text else set())

    def with_rings(self, cells):
        is_clue = len(cells) == 1 and self.grid.clues[cells[0]]
        return {*cells, *(self.grid.ring(cells[0]) if is_clue else ())} - {None}

    def route(self, marks, piece):
        """Wherever a piece could go, and the cells that stop it."""
        marks = marks | dict.fromkeys(self.grid.clue_cells, False)
        seen, waiting, colour = set(piece), list(piece), marks[piece[0]]
        while waiting:
            for cell in set(self.grid.ring(waiting.pop())[1::2]) - seen - {None}:
                seen.add(cell)
                if marks.get(cell, colour) is colour:
                    waiting.append(cell)
        return seen
