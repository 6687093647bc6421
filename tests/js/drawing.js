import { Puzzle } from "../../static/js/grid/puzzle.js";

/** A puzzle from rows such as ". 13 .". */
export const puzzleOf = (rows) =>
  new Puzzle(rows.map((row) => row.split(" ").map((cell) => cell.replace(".", ""))));

/** A board's marks as `#` black, `o` white, `.` grey and `*` a clue. */
export const drawn = (board) =>
  board.marks.map((mark) => ({ black: "#", white: "o", grey: ".", clue: "*" })[mark]).join("");
