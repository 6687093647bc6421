"""Files that are easy to misread, and the right result of each. Penpa+ itself wrote its links here."""

from pathlib import Path

FOLDER = Path(__file__).parent / "inputs/awkward"
SMALL = [". 13 . . 2", ". . . 112 .", "? . . . ."]
EMPTY = ". . . . . . . ."
# The rows, and a part of the warning.
READ = {
    "penpa-plain.txt": (SMALL, ""),
    "puzzlink-cut-short.txt": ([". 12 2 . . .", *[". . . . . ."] * 5], "ends in row 1 of 6"),
    "puzzlink-rewritten.txt": (SMALL, ""),
    "penpa-rows-removed.txt": (
        ["3 . . . . . . 1", EMPTY, EMPTY, ". . . 13 . . . .", ". . . . 22 . . .", EMPTY],
        "",
    ),
    "penpa-title-null.txt": (SMALL, ""),
    "penpa-titled-pata.txt": (SMALL, "title and its rules disagree"),
    "grandmaster-after-resize.txt": ([*(f"{row} ." for row in SMALL), ". . . . . ."], "are 6 by 4"),
    "decimal-points.csv": (SMALL, ""),
}
REFUSED = {
    "penpa-light-grey.txt": "shaded from the start",
    "penpa-loop-untagged.txt": "type 'Tapa-Like Loop', not Tapa",
    "title-windows-turkish.txt": "not UTF-8.* Save it as UTF-8",
    "coordinates.txt": "form is not known.*puzz.link.*Penpa.*table.*Grandmaster.*pzprv3.*JSON",
}
