"""Time tasks for the `revision` suite, with whichever kakuro_cp is first on the path.

Each line in is a task's name and its inputs, and each line out the CPU seconds and the answers.
It uses only what the last release has, and imports nothing from the benchmarks.
"""

import json
import sys
import time
from functools import partial

import numpy as np

import kakuro_cp as kc


def solve(texts, **options):
    results = [kc.solve(text, **options) for text in texts]
    return lambda: [(result.status, result.solution) for result in results]


solve_parsed = solve
solve_impatiently = partial(solve, time_limit=10)
solve_by_sat = partial(solve, backend="sat", presolve=False)


def encode(texts):
    sizes = [len(kc.encode(text).clauses) for text in texts]
    return lambda: sizes


def solve_numbers(grids):
    solutions, counts = kc.solve_array(grids)
    return lambda: [(int(n), s.tobytes().decode()) for n, s in zip(counts, solutions + ord("0"))]


def count(limits):
    counts = [kc.count("." * 81, limit) for limit in limits]
    return lambda: counts


def generate(seeds):
    options = {"rows": 14, "cols": 22, "difficulty": "medium"}
    puzzles = [kc.generate("kakuro", seed=seed, **options) for seed in seeds]
    return lambda: list(map(kc.dumps, puzzles))


def grade(texts):
    grades = [kc.grade(text) for text in texts]
    return lambda: [grade.level for grade in grades]


def diagnose(texts):
    reports = [kc.diagnose(text) for text in texts]
    return lambda: [[kc.dumps(repair.puzzle) for repair in report.repairs] for report in reports]


def main():
    # No task pays for importing a solver.
    for backend in "sat", "cpsat":
        kc.solve("." * 16, backend=backend, presolve=False)
    print(json.dumps(kc.__file__), flush=True)
    for line in sys.stdin:
        task, inputs = json.loads(line)
        if task == "solve_parsed":
            inputs = list(map(kc.parse, inputs))
        if task == "solve_numbers":
            digits = "".join(inputs).replace(".", "0").encode()
            inputs = np.frombuffer(digits, np.uint8).reshape(-1, 81) - ord("0")
        start = time.process_time()
        # A task returns a function, so that putting its answers into words is not timed.
        answers = globals()[task](inputs)
        seconds = time.process_time() - start
        print(json.dumps([seconds, answers()]), flush=True)


if __name__ == "__main__":
    main()
