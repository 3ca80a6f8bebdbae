"""`tutor list`."""

import re

import click

from tutor.cli import console
from tutor.inputs.bundled import bundled_exercises


@click.command("list")
@click.option("--styles", is_flag=True, help="List the styles instead.")
def command(styles: bool) -> None:
    """List the bundled exercises."""
    if styles:
        from tutor.styles import bundled_style, style_names

        rows = {name: bundled_style(name).description for name in style_names()}
    else:
        texts = {name: path.read_text("utf-8") for name, path in bundled_exercises().items()}
        # Reading each file whole would load the engine, for one line of it.
        rows = {name: re.findall(r"(?m)^title: (.*)", text)[0] for name, text in texts.items()}
    room = max(map(len, rows))
    console.show("".join(f"{name:{room}}  {title}\n" for name, title in rows.items()))
