"""Turns assignments into the files of an output folder. Nothing is written here."""

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tutor.classroom import answer_table, handouts
from tutor.classroom.binding import bound
from tutor.classroom.handouts import Assignment
from tutor.render import formats
from tutor.render.settings import Settings

SHEETS, KEYS = "sheets", "keys"
# Typst and pandoc work outside Python, so threads give them the other cores.
_THREADED = ("pdf", "docx")
_MOST_THREADS = 4

Files = dict[Path, bytes]


@dataclass(frozen=True)
class Press:
    folder: Path
    formats: Sequence[str]
    settings: Settings
    short: bool

    def class_set(
        self, assignments: Mapping[str, Callable[[], Assignment]], advance: Callable[[], None]
    ) -> Files:
        """Each one's files, the table of answers and the merged PDFs."""
        rows, names, titles = [], {}, dict[str, str]()

        def noted(stem: str, assignment: Assignment, own: Mapping[str, str]) -> None:
            rows.append(answer_table.row_of(assignment, self.settings.decimal_comma))
            whose = (assignment.version, assignment.student_id, assignment.student_name)
            names[stem] = " ".join(filter(None, whose))
            titles.update(own)
            advance()

        files = self.each(assignments, noted)
        table = answer_table.table_of(rows, self.settings.decimal_comma)
        files[self.folder / KEYS / "answers.csv"] = table
        for kind in titles if "pdf" in self.formats else ():
            pieces = ((names[stem], files[self._path(kind, stem, "pdf")]) for stem in names)
            files[self.folder / f"all-{kind}.pdf"] = bound(pieces, titles[kind])
        return files

    def each(
        self,
        assignments: Mapping[str, Callable[[], Assignment]],
        noted: Callable[[str, Assignment, Mapping[str, str]], None] = lambda *_: None,
    ) -> Files:
        """Sheets and keys, by their files' stems. Each is solved only when its turn comes."""
        files: Files = {}
        pending: deque[Future[Files]] = deque()
        threads = min(os.cpu_count() or 1, _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            for stem, make in assignments.items():
                assignment = make()
                documents = {
                    SHEETS: handouts.sheet(assignment, self.settings),
                    KEYS: handouts.key(assignment, self.settings, self.short),
                }
                for kind, document in documents.items():
                    for name in self.formats:
                        job = (name, document, self.settings, self._path(kind, stem, name))
                        if name in _THREADED:
                            pending.append(pool.submit(formats.files, *job))
                        else:
                            files |= formats.files(*job)
                while len(pending) > 4 * threads:
                    files |= pending.popleft().result()
                noted(stem, assignment, {kind: each.title for kind, each in documents.items()})
            for future in pending:
                files |= future.result()
        return files

    def _path(self, kind: str, stem: str, format: str) -> Path:
        return self.folder / kind / f"{stem}{formats.EXTENSIONS[format][0]}"
