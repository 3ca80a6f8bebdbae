"""Binds finished PDFs into one for the printer."""

import io
from collections.abc import Iterable
from contextlib import ExitStack


def bound(documents: Iterable[tuple[str, bytes]], title: str) -> bytes:
    """Each document starts a new leaf, under a bookmark with its name.

    Setting them all again as one document would double the time, and take gigabytes for a large
    class. The price is that the bound file has no tags.
    """
    import pikepdf

    starts, count, output = [], 0, io.BytesIO()
    with pikepdf.new() as whole, ExitStack() as sources:
        for name, document in documents:
            source = sources.enter_context(pikepdf.open(io.BytesIO(document)))
            if len(source.pages) % 2:
                _, _, width, height = map(float, source.pages[0].mediabox.as_list())
                source.add_blank_page(page_size=(width, height))
            starts.append(pikepdf.OutlineItem(name, count))
            for page in source.pages:
                page.obj.StructParents = 0
                del page.obj.StructParents
                whole.pages.append(page)
                count += 1
        with whole.open_outline() as outline:
            outline.root.extend(starts)
        whole.docinfo.Title = title
        whole.save(output, deterministic_id=True)
    return output.getvalue()
