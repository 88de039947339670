"""`make bench`: the benchmarks that are named, or all of them, each in a fresh process."""

import subprocess
import sys

BENCHMARKS = [
    "wide",
    "posting",
    "turns",
    "dice",
    "rosters",
    "sheets",
    "ladders",
    "clocks",
    "load",
    "stalling",
    "kills",
    "campaigns",
    "politics",
    "balance",
    "races",
]
RUN = "from tests.bench import rig, {0}; rig.show({0}.measure())"

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(
            f"There is no benchmark called {min(unknown)}. Choose from {', '.join(BENCHMARKS)}."
        )
    failed = False
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n| {name} | Figure | Goal |\n|---|---|---|", flush=True)
        failed |= bool(subprocess.call([sys.executable, "-c", RUN.format(name)]))
    sys.exit(failed)
