"""Run the bot against a stand-in: `python -m tests.standin.child URL ARGS...`."""

import sys

# Spawned workers import the main module again, so everything heavy stays under the guard.
if __name__ == "__main__":
    from tests.standin import guard_sockets, point_client_at

    url, *arguments = sys.argv[1:]
    guard_sockets()
    point_client_at(url)
    sys.argv = ["navarch", *arguments]

    from bot.cli.main import main

    sys.exit(main())
