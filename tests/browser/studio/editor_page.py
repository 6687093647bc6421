"""The editor as a setter handles it."""

from playwright.sync_api import expect

from ..pages import PlayPage


class Editor(PlayPage):
    def open(self, side=None):
        self.page.goto("/editor/")
        self.says("An empty grid")
        for name in ("Width", "Height") if side else ():
            self.page.get_by_label(name).select_option(str(side))
        return self

    def says(self, words):
        expect(self.page.locator("#verdict[aria-busy=false]")).to_contain_text(words)

    def type(self, cell, keys):
        self.cells.nth(cell).click()
        self.page.keyboard.type(keys)

    def type_grid(self, grid):
        self.page.get_by_label("Symmetry").select_option("none")
        for cell in grid.clue_cells:
            self.type(cell, grid.clues[cell])

    def clues(self):
        read = "cells => cells.map(cell => 'blank' in cell.dataset ? '_' : cell.textContent)"
        return {cell: text for cell, text in enumerate(self.cells.evaluate_all(read)) if text}

    def saved(self):
        expect(self.page.locator("#editor")).to_have_attribute("data-saved", "true")
        return self
