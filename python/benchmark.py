"""Times the installed package against its own command. Each time is of a whole process, and the least of several."""

import subprocess
import sys
import tempfile
import time

ROUNDS = 3
# The job, the arguments of the command, and the same job in Python.
JOBS = [
    (
        "report",
        "report --board triangle7 --out out",
        "pegcount.report('triangle7').write('out')",
    ),
    (
        "hints",
        "winnable --board english --start 17 --finish 17 --out hints.csv",
        "assert pegcount.winnable('english', start=17, finish=17).to_arrow().num_rows == 1_679_072",
    ),
]


def seconds(arguments: list[str]) -> float:
    """Run Python in an empty folder, and time it."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, check=True)
        return time.perf_counter() - began


def main() -> None:
    """Print both times and their ratio for each job."""
    for job, arguments, code in JOBS:
        runs = [["-m", "pegcount", *arguments.split()], ["-c", f"import pegcount; {code}"]]
        rounds = [[seconds(run) for run in runs] for _ in range(ROUNDS)]
        command, python = map(min, zip(*rounds, strict=True))
        print(f"{job}: {command:.2f} s by the command, {python:.2f} s from Python, ratio {python / command:.2f}")


if __name__ == "__main__":
    main()
