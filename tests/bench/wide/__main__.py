import sys

from tests.bench.rig import show
from tests.bench.wide import measure

show(measure(sys.argv[1:]))
