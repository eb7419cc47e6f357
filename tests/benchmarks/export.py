"""Many variants for Moodle, and many versions as PDF. Each is the median of whole commands."""

import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import process

FOUR_PARTS = Path(__file__).with_name("loan.md")


def main(variants=1000, versions=300, runs=5):
    moodle = ["--to", "moodle", "--variants", variants, "-o", "questions.xml"]
    pdf = ["-n", 1, "--versions", versions]
    for name, count, command in (
        ("zscore-leak to Moodle, a variant", variants, ["export", "zscore-leak", *moodle]),
        ("a four-part file to Moodle, a variant", variants, ["export", FOUR_PARTS, *moodle]),
        ("zscore-leak to PDF, a version", versions, ["worksheet", "zscore-leak", *pdf]),
    ):
        with tempfile.TemporaryDirectory() as folder:
            costs = [process(folder, *command, "--seed", 1) for _ in range(runs)]
        seconds, cpu, _ = map(median, zip(*costs, strict=True))
        print(f"{name}: {1000 * seconds / count:.1f} ms ({1000 * cpu / count:.1f} ms of CPU)")
