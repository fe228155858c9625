"""KöMaL S.8, five in a row: read a 15x15 board of ".", "O" (ours) and "X", and print our move.

In order, it wins, blocks a four, wins by successive fours or by threats of them, and otherwise
makes the most promising move that leaves the opponent no such win. Six in a row also wins.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product

SIDE = 15
US, THEM = 0, 1
SECONDS = 6
MOST_THREATS = 4
EFFORT = 40_000  # The stones that one search may try.

# A window is five cells in a line. It is open for a player while the other has no stone in it.
WINDOWS = [
    [(row + down * step) * SIDE + col + right * step for step in range(5)]
    for row, col in product(range(SIDE), repeat=2)
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    if row + 4 * down < SIDE and 0 <= col + 4 * right < SIDE
]
WINDOWS_AT = [[n for n, cells in enumerate(WINDOWS) if cell in cells] for cell in range(SIDE**2)]
WORTH = (1, 6, 36, 150, 5000)  # Of a cell, for each open window with this many stones.


class OutOfEffort(Exception):
    pass


class Position:
    def __init__(self, cells: str) -> None:
        self.empty = {cell for cell, mark in enumerate(cells) if mark == "."}
        self.stones = [0, 0]
        self.counts = [[0] * len(WINDOWS), [0] * len(WINDOWS)]
        self.open: list[list[set[int]]] = [[set() for _ in range(6)] for _ in "OX"]
        """For each player and number of stones, the open windows."""
        self.no_fours_win: set[tuple[int, ...]] = set()
        self.deadline, self.effort = time.monotonic() + SECONDS, 0
        for cell, mark in enumerate(cells):
            if mark != ".":
                self.change("OX".index(mark), cell, 1)

    def change(self, player: int, cell: int, step: int) -> None:
        self.stones[player] ^= 1 << cell
        own, other = self.counts[player], self.counts[1 - player]
        for window in WINDOWS_AT[cell]:
            self.open[player][own[window]].discard(window)
            own[window] += step
            if not other[window]:
                self.open[player][own[window]].add(window)
            elif own[window]:
                self.open[1 - player][other[window]].discard(window)
            else:
                self.open[1 - player][other[window]].add(window)

    @contextmanager
    def after(self, player: int, cell: int) -> Iterator[None]:
        self.effort -= 1
        if self.effort < 0 or time.monotonic() > self.deadline:
            raise OutOfEffort
        self.empty.remove(cell)
        self.change(player, cell, 1)
        try:
            yield
        finally:
            self.change(player, cell, -1)
            self.empty.add(cell)

    def making(self, player: int, count: int) -> set[int]:
        """The cells that bring one of the player's open windows to `count` stones."""
        return self.empty.intersection(c for n in self.open[player][count - 1] for c in WINDOWS[n])

    def ranked(self, player: int, cells: set[int]) -> list[int]:
        own, other = self.counts[player], self.counts[1 - player]

        def worth(cell: int) -> tuple[float, int]:
            attack = sum(WORTH[own[n]] for n in WINDOWS_AT[cell] if not other[n])
            defence = sum(WORTH[other[n]] for n in WINDOWS_AT[cell] if not own[n])
            return -attack - 0.8 * defence, abs(cell // SIDE - 7) + abs(cell % SIDE - 7)

        return sorted(sorted(cells), key=worth)

    def win_by_fours(self, player: int) -> list[int]:
        """The cells of a win in which every reply is forced, in order; or none."""
        if fives := self.making(player, 5):
            return [min(fives)]
        fours, blocks = self.making(player, 4), self.making(1 - player, 5)
        if len(blocks) > 1 or (key := (player, *self.stones)) in self.no_fours_win:
            return []
        lines = []
        for cell in self.ranked(player, fours & blocks if blocks else fours):
            with self.after(player, cell):
                lines.append(line := [cell, *sorted(self.making(player, 5))])
            if len(line) > 2:
                return line
        for cell, reply in lines:
            with self.after(player, cell), self.after(1 - player, reply):
                if rest := self.win_by_fours(player):
                    return [cell, reply, *rest]
        self.no_fours_win.add(key)
        return []

    def win_by_threats(self, player: int, depth: int) -> list[int]:
        """Like a win by fours, after at most `depth` moves that each threaten one."""
        if (line := self.win_by_fours(player)) or not depth:
            return line
        for cell in self.ranked(player, self.making(1 - player, 5) or self.making(player, 3))[:8]:
            with self.after(player, cell):
                if self.has_no_defence(1 - player, depth - 1):
                    return [cell]
        return []

    def has_no_defence(self, player: int, depth: int) -> bool:
        """Whether the player, who is to move, loses after each of the likely defences."""
        attacker = 1 - player
        if self.making(player, 5) or not (threat := self.win_by_fours(attacker)):
            return False
        defences = {*threat, *self.making(attacker, 4), *self.making(player, 4)}
        for cell in self.ranked(player, self.making(attacker, 5) or defences):
            with self.after(player, cell):
                if not self.is_lost(player, depth):
                    return False
        return True

    def is_lost(self, player: int, depth: int) -> bool:
        """After the player's move. A four only delays a loss, so its forced reply is made too."""
        blocks = self.making(player, 5)
        if len(blocks) != 1 or self.making(1 - player, 5):
            return bool(self.win_by_threats(1 - player, depth))
        with self.after(1 - player, min(blocks)):
            return self.has_no_defence(player, depth)

    def best_move(self) -> int:
        if urgent := self.making(US, 5) or self.making(THEM, 5):
            return self.ranked(US, urgent)[0]
        moves = self.ranked(US, self.empty)
        for depth in range(MOST_THREATS + 1):
            self.effort = EFFORT
            with suppress(OutOfEffort):
                if line := self.win_by_threats(US, depth):
                    return line[0]
            self.effort = EFFORT
            with suppress(OutOfEffort):
                moves = self.from_first_safe(moves, depth) or moves
        return moves[0]

    def from_first_safe(self, moves: list[int], depth: int) -> list[int]:
        """The moves without the leading ones that lose. An idle four is not counted as safe."""
        for index, cell in enumerate(moves if not depth else moves[:12]):
            with self.after(US, cell):
                if not self.making(US, 5) and not self.win_by_threats(THEM, depth):
                    return moves[index:]
        fours = self.making(US, 4)
        for cell in (cell for cell in moves if cell in fours):
            with self.after(US, cell):
                if not self.is_lost(US, depth):
                    return [cell, *moves]
        return []


def read_board(text: str) -> str:
    rows = ["".join(line.split()) for line in text.upper().splitlines() if line.strip()]
    if len(rows) != SIDE:
        sys.exit(f"error: the board has {len(rows)} rows, not {SIDE}")
    for number, row in enumerate(rows, 1):
        if stray := row.lstrip(".OX"):
            sys.exit(f"error: row {number} holds {stray[0]!r}; a cell is '.', 'O' or 'X'")
        if len(row) != SIDE:
            sys.exit(f"error: row {number} has {len(row)} cells, not {SIDE}")
    return "".join(rows)


def main() -> None:
    if sys.argv[1:]:
        sys.exit("error: the board comes on standard input, as in: amoeba.py < board.txt")
    position = Position(read_board(sys.stdin.buffer.read().decode("utf-8-sig", "replace")))
    if position.open[US][5] or position.open[THEM][5]:
        sys.exit("error: the game is over: five are in a row")
    if not position.empty:
        sys.exit("error: the game is over: no cell is free")
    row, col = divmod(position.best_move(), SIDE)
    print(f"{chr(ord('A') + row)}{col + 1}")


if __name__ == "__main__":
    main()
