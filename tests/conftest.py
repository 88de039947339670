import gc
import os

from tests import sampling
from tests.standin.loopback import guard_sockets

guard_sockets()
# Importing makes a great many objects and next to no garbage.
gc.disable()


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="Try every case of the sampled tests.")


def pytest_configure(config):
    sampling.SWEEP = config.getoption("sweep")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of the bot leaves its core idle between messages."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores + 1


def pytest_collection_finish():
    # Or each full collection would walk through every module and test.
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
