"""The `shirma` command. The work is done by management commands."""

import argparse
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec

import django
from django.core.management import execute_from_command_line

from dedrel_site.host.environment import Unusable

COMMANDS = {
    "inspect": ["inspect_file"],
    "backup": ["backup"],
    "restore": ["restore"],
    "signin-link": ["signin_link"],
    "manage": [],
}
EPILOG = """other commands:
  shirma inspect FILE       print what importing characters or notes would give
  shirma backup FILE        save everything to one file, even while Shirma runs
  shirma restore FILE       replace everything with a backup
  shirma signin-link USER   print a one-use sign-in link for an account
  shirma manage ...         run a Django management command
"""


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def worker_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 64):
        raise argparse.ArgumentTypeError("workers are a number from 1 to 64")
    return int(text)


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        prog="shirma",
        description="Start Shirma, a game master's screen for Dedrel and DDR 3.0.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = result.add_argument
    add("--demo", action="store_true", help="add two demo campaigns and print links to them")
    add("--port", type=port_number, default=8000, metavar="N", help="listen here (default: 8000)")
    add("--lan", action="store_true", help="let phones on the local network connect")
    add("--workers", type=worker_count, default=1, metavar="N", help="processes, on PostgreSQL")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--version", action="version", version=f"shirma {version('shirma')}")
    return result


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dedrel_site.settings")
    args = sys.argv[1:]
    if os.environ.get("DATABASE_URL", "").startswith("postgres") and not find_spec("psycopg"):
        fix = 'pip install ".[postgres]"'
        raise Unusable(f"PostgreSQL needs a driver: {fix}", f"Для PostgreSQL нужен драйвер: {fix}")
    if args and args[0] in COMMANDS:
        execute_from_command_line(["shirma manage", *COMMANDS[args[0]], *args[1:]])
        return
    options = parser().parse_args(args)
    if options.lan:
        # The settings need it, to allow this computer's addresses as hosts.
        os.environ["SHIRMA_LAN"] = "1"

    django.setup()
    from dedrel_site.server.start import serve

    browse = not options.no_browser
    serve(port=options.port, demo=options.demo, open_browser=browse, processes=options.workers)
