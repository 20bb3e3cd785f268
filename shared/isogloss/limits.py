"""The limits on input. Each is above what real use needs, and is listed in docs/limits.md."""

from isogloss.errors import LimitError

UPLOAD_BYTES = 8 << 30
DECOMPRESSED_BYTES = 32 << 30
GZIP_RATIO, GZIP_ANY_RATIO_BYTES = 100, 256 << 20
WORKBOOK_BYTES = 1 << 30
SHEET_CELLS = 50_000_000
COLUMNS = 100_000
RECORD_BYTES = 8 << 20
HTML_DEPTH = 2_000
REGISTERS = 100
REQUEST_BYTES = 32 << 20
REQUEST_VALUES = 100_000
JSON_DEPTH = 64
TEXT_CHARACTERS = 10_000_000
TAGGED_CHARACTERS = 100_000_000
ANNOTATED_CHARACTERS = 500_000
BATCH_ITEMS = 10_000
VARIETIES = 500
CLASSES = 10_000
SITES = 5_000
FORM_SEGMENTS = 250
TRIPLE_CELLS = 200_000_000
STANDARD_SPEAKERS = 50
MODEL_CELLS = 30_000_000
FORM_CHARACTERS = 2_000
SEGMENT_TYPES = 3_000
BATCH_CHARACTERS = 1_000_000
RESAMPLED_PAIRS = 500_000_000
CELL_FORMS = 240
WORDLIST_CELLS = 20_000_000
WORD_SECONDS = 20
SOUND_SECONDS = 10_800
WORD_DISTANCES = 20_000_000
KML_BYTES = 64 << 20


def check(amount: int, limit: int, what: str, remedy: str) -> None:
    """Refuse an `amount` of `what` (such as "sites in atlas.csv") that is past `limit`."""
    if amount > limit:
        raise LimitError(
            "limit_exceeded", f"Too many {what}: {amount:,}, where the limit is {limit:,}. {remedy}"
        )
