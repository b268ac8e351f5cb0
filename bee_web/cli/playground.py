"""``bee-web playground``: the editor in the browser, served or written out as a static site."""

from __future__ import annotations

import argparse
from pathlib import Path

from bee_web.cli.output import write_site
from bee_web.cli.runtime import load_playground, load_runtime
from bee_web.cli.server import SiteServer
from bee_web.cli.serving import add_server_options, serve_until_interrupted
from bee_web.playground.site import playground_site

__all__ = ["add_command", "build_playground"]


def build_playground() -> dict[str, bytes]:
    """The playground's files by path."""
    return playground_site(load_runtime(), load_playground())


def add_command(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "playground",
        help="write games in the browser, with lessons and examples",
        description="Serve the playground and open it, or write it out for any static host.",
    )
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="write a static site there, and serve nothing"
    )
    # Projects belong to a port, so a game that is being served must not take this one.
    add_server_options(parser, first_port=8100)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    site = build_playground()
    if options.out is None:
        serve_until_interrupted(lambda host, port: SiteServer(site, host, port), options)
    else:
        write_site(site, options.out)
        print(f"Wrote the playground to {options.out}. Upload that folder to any static host.")
