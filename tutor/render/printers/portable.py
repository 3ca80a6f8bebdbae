"""LaTeX mathematics for a page that sets it later: Markdown, Word and quizzes."""

import re
from collections.abc import Sequence

from tutor.render.layout.breaking import Line
from tutor.render.layout.nodes import Math
from tutor.render.printers.latex import latex

# What Markdown would read as its own marks before TeX saw them.
_RESPELLED = {
    **{"\\\\[1.2ex]": r"\cr", "\\\\": r"\cr", r"\,": r"\thinspace ", "*": r"\ast "},
    **{"|": r"\vert ", "_": " _ ", "<": " < ", ">": " > "},
}
_MARK = re.compile(r"\\text\{[^}]*\}|\\\\\[1\.2ex\]|\\.|.")


def portable(math: Math) -> str:
    spelled = _MARK.sub(lambda mark: _RESPELLED.get(mark[0], mark[0]), latex(math))
    return re.sub(" +", " ", spelled).strip()


def aligned(lines: Sequence[Line]) -> str:
    """Lines of working, on one line of source."""
    rows = [
        (
            portable(line.left) if line.left else "",
            r"\quad{} " * line.runs_on + portable(line.right),
        )
        for line in lines
    ]
    if len(rows) == 1:
        return " ".join(rows[0]).strip()
    return r"\begin{aligned} " + r" \cr ".join(map(" & ".join, rows)) + r" \end{aligned}"
