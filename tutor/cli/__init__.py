"""The command line: thin commands over the public API. Each imports the engine only when run."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from tutor.errors import TutorError

# Each is `command` in the module of its name, and is listed in this order.
_COMMANDS = ("solve", "list", "new", "build", "check", "grade", "practice", "export", "templates")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"tutor.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TutorError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regression-tutor")
def main() -> None:
    """Step-by-step solutions, homework and answer keys for least squares regression.

    Try: tutor solve used-cars
    """


def run() -> None:
    # Importing sympy makes objects that live for the whole run, and searching them for garbage,
    # then and at exit, would be a quarter of a short command's time.
    gc.set_threshold(200_000)
    try:
        main(prog_name="tutor")
    except OSError as error:
        click.echo(f"Error: {error.strerror or error}.", err=True)
        # Whatever is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    finally:
        gc.freeze()
