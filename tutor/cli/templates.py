"""`tutor templates`."""

from pathlib import Path

import click

from tutor.cli import console, options
from tutor.errors import quoted, unknown
from tutor.files import write_files


@click.command("templates")
@click.argument("folder", type=options.FILE, metavar="DIR")
@click.argument("names", nargs=-1, metavar="[NAME]...")
def command(folder: Path, names: tuple[str, ...]) -> None:
    """Copy the templates to a folder, to edit and use with --templates.

    A NAME picks one template or one folder of them. No file already in DIR is replaced.

    \b
      tutor templates mine
      tutor templates mine steps/line.j2 latex
    """
    ours = _bundled()
    choices = sorted({*ours, *(name.partition("/")[0] for name in ours)})
    wanted = [Path(name).as_posix() for name in names]
    for name in wanted:
        if name not in choices:
            raise unknown("template", name, choices)
    chosen = {
        folder / name: path.read_bytes()
        for name, path in ours.items()
        if not wanted or name in wanted or name.partition("/")[0] in wanted
    }
    new = {path: text for path, text in chosen.items() if not (path.exists() or path.is_symlink())}
    write_files(new)
    kept = len(chosen) - len(new)
    console.tell(
        f"Copied {len(new)} template{'s' * (len(new) != 1)} to {quoted(folder, 200)}."
        + f" Left {kept} already there as {'it was' if kept == 1 else 'they were'}." * bool(kept)
    )


def _bundled() -> dict[str, Path]:
    from importlib.resources import files

    root = Path(str(files("tutor.templates")))
    found = (path for path in sorted(root.rglob("*")) if path.suffix in (".j2", ".css", ".js"))
    return {path.relative_to(root).as_posix(): path for path in found}
