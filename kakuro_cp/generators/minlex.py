"""The least of the 3,359,232 arrangements of a 9×9 Sudoku, each relabelled in reading order.

For each of the 2 × 1,296 ways to transpose and to order the columns, the rows are chosen by branch
and bound against the least grid so far. Nearly every branch ends within its first row.
"""


class Minlex:
    """`grids` has the 81 digits, 0 for a blank, and then their transpose. `orders` has nine columns
    for each of the 1,296 orders. Neither is checked.
    """

    def __init__(self, grids: bytes, orders: bytes) -> None:
        self.held = grids, orders  # Compiled, the next two are only pointers.
        self.grids, self.orders = grids, orders
        self.least = [10] * 81
        self.labels = [0] * 10
        self.labelled = [0] * 10
        self.twins = [0] * 18
        """For each row, the mask of the equal rows above it in its band."""
        for row in range(18):
            for above in range(row - row % 3, row):
                if grids[9 * row : 9 * row + 9] == grids[9 * above : 9 * above + 9]:
                    self.twins[row] |= 1 << above

    def search(self) -> list[int]:
        for order in range(1296):
            self.order = 9 * order
            self.extend(0, 0b111111111, 0b111111111, 0)
            self.extend(0, 0b111111111 << 9, 0b111111111 << 9, 0)
        return self.least

    def extend(self, start: int, unused: int, allowed: int, count: int) -> None:
        """Try each `allowed` row at the cell `start`, when `count` digits have their labels."""
        for row in range(18):
            if not allowed >> row & 1 or self.twins[row] & unused:
                continue
            known = count
            for col in range(9):
                digit = self.grids[9 * row + self.orders[self.order + col]]
                if digit and not self.labels[digit]:
                    known += 1
                    self.labels[digit], self.labelled[known] = known, digit
                if self.labels[digit] > self.least[start + col]:
                    break
                if self.labels[digit] < self.least[start + col]:
                    self.least[start + col] = self.labels[digit]
                    for later in range(start + col + 1, 81):
                        self.least[later] = 10
            else:
                rest = unused & ~(1 << row)
                in_band = rest & 0b111 << row - row % 3
                self.extend(start + 9, rest, in_band or rest, known)
            for later in range(count + 1, known + 1):
                self.labels[self.labelled[later]] = 0
