"""The real command as a process of its own, forked from one that has done the importing."""

import asyncio
import gc
import multiprocessing
import os
import pickle
import sys
from contextlib import nullcontext
from multiprocessing import forkserver

from bot.cli import run
from bot.cli.main import main
from rules.games import GAMES
from tests.bot.harness import Child, Threads
from tests.standin import guard_sockets, point_client_at


def start_forking():
    """This process has one fork server, for pools too, and its first user says what it imports."""
    if sys.platform == "linux":
        forkserver.set_forkserver_preload([__name__, *GAMES.values()])
        forkserver.ensure_running()


class Forked(Child):
    """It can be killed as any other, but its workers are threads, so as to import nothing."""

    async def spawn(self, *arguments, **settings):
        start_forking()
        context = multiprocessing.get_context("forkserver")
        given = self.server.url, self.folder, self.environment(settings), arguments
        process = context.Process(target=_command, args=given)
        await asyncio.to_thread(process.start)
        self.process = _Awaitable(process)
        return self.process


class _Awaitable:
    """A process of `multiprocessing`, used as one of `asyncio` is."""

    def __init__(self, process):
        self._process = process
        self.kill, self.terminate = process.kill, process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self.returncode


class _Pool(Threads):
    """Jobs and their answers are pickled, as they are for a worker process."""

    async def run(self, job, *, urgent=False):
        return pickle.loads(pickle.dumps(await super().run(pickle.loads(pickle.dumps(job)))))

    async def warm(self):
        pass


def _command(url, folder, environment, arguments):
    gc.freeze()
    guard_sockets()
    point_client_at(url)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with (folder / "output").open("ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    run.open_pool = lambda size, preload: nullcontext(_Pool())
    sys.argv = ["navarch", *arguments]
    main()
