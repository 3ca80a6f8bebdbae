"""The Jinja environments: one for wording, and one for each format's markup."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tutor.errors import TutorError
from tutor.render.document import Cell, Document, Inline, Strong
from tutor.render.layout.nodes import Math


@dataclass(frozen=True)
class Dialect:
    """How a format spells the things that stand within a line."""

    folder: str
    escape: Callable[[str], str]
    math: Callable[[Math], str]
    inline: Callable[[Math], str]
    # Takes text that is already escaped.
    strong: Callable[[str], str]

    def spell(self, value: object) -> Markup:
        """Applied to all that a template prints, so that no author has to remember to escape."""
        return value if isinstance(value, Markup) else Markup(self.text(value))

    def text(self, value: object) -> str:
        match value:
            case str():
                return str(value) if isinstance(value, Markup) else self.escape(value)
            case Cell(text):
                return self.text(text)
            case tuple():
                return "".join(map(self.text, value))
            case Inline(math):
                return self.inline(math)
            case Strong(text):
                return self.strong(self.escape(text))
            case float():
                return f"{value:.4f}".rstrip("0").rstrip(".")
            case int() | jinja2.Undefined():
                return str(value)
        return self.math(value) if isinstance(value, Math) else self.escape(str(value))


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Saves compiling every template on every run."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):  # a full disk must not stop a solution from printing
            super().dump_bytecode(bucket)


def _environment(overrides: Path | None, **options: Any) -> jinja2.Environment:
    if overrides and not overrides.is_dir():
        raise TutorError(f"{overrides} is not a folder. `tutor templates DIR` makes one to edit.")
    loaders: list[jinja2.BaseLoader] = [jinja2.FileSystemLoader(overrides)] if overrides else []
    loaders.append(jinja2.PackageLoader("tutor.templates", ""))
    compiled = None
    with suppress(OSError, RuntimeError):
        compiled = _CompiledTemplates(pattern="tutor-%s.cache")
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        undefined=jinja2.StrictUndefined,
        bytecode_cache=compiled,
        auto_reload=overrides is not None,
        **options,
    )


@cache
def wording_environment(overrides: Path | None) -> jinja2.Environment:
    # Trimming what is printed lets a macro's lines be laid out for their reader.
    return _environment(
        overrides, finalize=lambda each: each.strip() if type(each) is str else each
    )


@cache
def markup_environment(dialect: Dialect, overrides: Path | None) -> jinja2.Environment:
    # LaTeX and Typst are full of {{, {% and {#, so markup templates use other delimiters.
    environment = _environment(
        overrides,
        autoescape=True,
        finalize=dialect.spell,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
    environment.filters["kind"] = lambda block: type(block).__name__.lower()
    return environment


def mark_up(
    dialect: Dialect,
    document: Document,
    overrides: Path | None,
    page: str = "page",
    /,
    **helpers: Any,
) -> str:
    """The document in a format: its page template, around a macro of blocks.j2 for each block."""
    environment = markup_environment(dialect, overrides)
    context = {"document": document, **helpers}
    with reporting_faults(overrides):
        macros = environment.get_template(f"{dialect.folder}/blocks.j2").make_module(context)
        return environment.get_template(f"{dialect.folder}/{page}.j2").render(
            context, blocks=macros
        )


@contextmanager
def reporting_faults(overrides: Path | None) -> Iterator[None]:
    """A fault in a user's template is bad input, and is reported with its file and line."""
    try:
        yield
    except TutorError:
        raise
    except Exception as error:
        if overrides is None:
            raise
        place = str(overrides)
        if isinstance(error, jinja2.TemplateSyntaxError):
            place = f"{error.filename}, line {error.lineno}"
        else:
            place = _last_template_line(error.__cause__ or error) or place
        raise TutorError(f"{place}: {error}. Correct the template, or remove it.") from None


def _last_template_line(error: BaseException) -> str:
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        # A macro's frame counts the lines of the compiled Python, unless Jinja has rewritten it.
        if template := frame.f_globals.get("__jinja_template__"):
            line = template.get_corresponding_lineno(line)
        if frame.f_code.co_filename.endswith(".j2"):
            place = f"{frame.f_code.co_filename}, line {line}"
    return place
