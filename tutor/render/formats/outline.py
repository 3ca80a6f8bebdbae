"""The structure in a document's flat list of blocks."""

from tutor.render.document import Block, Chart, Document, Heading, Paragraph, Strong, Title


def levels(document: Document) -> list[int]:
    """For each block, its depth as a heading, with none skipped, or 0 if it is no heading."""
    found, top, above = [], 1, 0
    for block in document.blocks:
        if isinstance(block, Title):
            found.append(1)
            top, above = 2, 0
        elif isinstance(block, Heading):
            found.append(top + (above if block.role == "part" else 0))
            above |= block.role != "part"
        else:
            found.append(0)
    return found


def led_to(document: Document, index: int) -> Block | None:
    """The first block from this one on that does not just introduce the next."""
    return next((block for block in document.blocks[index:] if not leads(block)), None)


def leads(block: Block | None) -> bool:
    """Whether it belongs on the same page as the block after it."""
    if isinstance(block, Paragraph):
        return block.role == "lead" or all(isinstance(span, Strong) for span in block.text)
    return isinstance(block, Heading)


def statements(document: Document) -> set[int]:
    """The places of the blocks between a later exercise's heading and its first part."""
    found, role, is_later = set(), "", False
    for index, block in enumerate(document.blocks):
        if isinstance(block, Heading):
            role, is_later = block.role, is_later or block.role == "part"
        elif role == "exercise" and is_later:
            found.add(index)
    return found


def charts(document: Document) -> list[Chart]:
    return [block for block in document.blocks if isinstance(block, Chart)]
