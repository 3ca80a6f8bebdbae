"""LaTeX mathematics for a page that sets it later: Markdown, Word and quizzes."""

import re
from collections.abc import Sequence

from tutor.render.layout.breaking import Line
from tutor.render.layout.nodes import Math
from tutor.render.printers.latex import latex

# What Markdown would read as its own marks before TeX saw them.
_RESPELLED = {
    **{"\\\\[1.2ex]": r"\\", r"\,": " ", "*": r"\ast "},
    **{"|": r"\vert ", "_": " _ ", "<": " < ", ">": " > "},
}
_MARK = re.compile(r"\\text\{[^}]*\}|\\\\\[1\.2ex\]|\\.|.")


def portable(math: Math) -> str:
    spelled = _MARK.sub(lambda mark: _RESPELLED.get(mark[0], mark[0]), latex(math))
    return re.sub(" +", " ", spelled).strip()


def aligned(lines: Sequence[Line]) -> str:
    """Lines of working. GitHub keeps the two backslashes after a row only at a line's end."""
    rows = [
        (
            portable(line.left) if line.left else "",
            r"\quad{} " * line.runs_on + portable(line.right),
        )
        for line in lines
    ]
    body = r" \\ ".join(" & ".join(row).strip() for row in rows)
    whole = (
        " ".join(rows[0]).strip()
        if len(rows) == 1
        else rf"\begin{{aligned}} {body} \end{{aligned}}"
    )
    return whole.replace(r" \\ ", " \\\\\n")
