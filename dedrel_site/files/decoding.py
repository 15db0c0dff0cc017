from contextlib import suppress

import chardet

from rules import Refusal

# Another code page would take some files from these, and let damaged UTF-8 pass as text.
ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252",
)  # fmt: skip


def decoded(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding=None
    )
    if found["encoding"]:
        # chardet overlooks a last letter that is cut short.
        with suppress(UnicodeDecodeError):
            return data.decode(found["encoding"]).lstrip("\ufeff")
    raise Refusal("not_text")
