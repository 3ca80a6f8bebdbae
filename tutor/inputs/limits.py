"""The stated limits on input. Anything past one is refused before work is spent on it."""

MEGABYTE = 1_000_000

ROWS = 1_000_000
COLUMNS = 20_000
DIGITS = 100
EXPONENT = 100
# A column is held over one denominator, so unlike fractions make every cell grow.
DENOMINATOR_DIGITS = 300

FILE_BYTES = 200 * MEGABYTE
LINE_BYTES = 2 * MEGABYTE
WORKBOOK_BYTES = 50 * MEGABYTE
UNPACKED_WORKBOOK_BYTES = 250 * MEGABYTE
WORKBOOK_CELLS = 5_000_000
RECORDS_BYTES = 20 * MEGABYTE

# The lines in which a table must begin.
TITLE_LINES = 500
LINE_CHARACTERS = 1_000
LINE_BRACKETS = 20
