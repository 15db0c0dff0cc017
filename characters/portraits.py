import io
from typing import IO

from PIL import Image, ImageOps

from rules import Refusal

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
SIZE = (320, 320)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def resized(upload: IO[bytes], size: int) -> bytes:
    """A small square WebP, with none of the original's metadata."""
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal("image_too_large", limit=MAX_MEGABYTES)
    too_many_pixels = Refusal("image_too_wide", limit=MAX_MEGAPIXELS)
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_many_pixels
            image.draft("RGB", SIZE)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("not_an_image") from None
    result = io.BytesIO()
    # Faces tend to be above the middle.
    ImageOps.fit(upright, SIZE, centering=(0.5, 0.25)).save(result, "WEBP", quality=82)
    return result.getvalue()


def require_stored(image: bytes) -> None:
    """Refuse what `resized` could not have made."""
    try:
        with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
            is_ours = opened.size == SIZE
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        is_ours = False
    if not is_ours:
        raise Refusal("not_an_image")
