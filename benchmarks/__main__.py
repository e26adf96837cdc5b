"""`make bench`: the tables of docs/performance.md and solver-speed.md. It needs an idle machine."""

import subprocess
import sys

NAMES = ("real_time", "phones", "long_life", "people", "wear", "solver", "whole_table")

# Each runs in a new process, so that none inherits another's memory or caches.
for name in sys.argv[1:] or NAMES:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
    print(flush=True)
