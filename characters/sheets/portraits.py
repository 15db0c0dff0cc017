import io
from math import ceil, isqrt
from typing import IO

from PIL import Image, ImageOps
from PIL.ExifTags import Base

from dedrel_site import jobs
from rules import Refusal

MAX_MEGABYTES = 25
# By format. Decoding takes up to 7 bytes a pixel, and up to 16 for AVIF and WebP.
MAX_MEGAPIXELS = {"JPEG": 52, "PNG": 52, "GIF": 52, "HEIF": 52, "AVIF": 25, "WEBP": 25}
SIDE = 320
SIZE = (SIDE, SIDE)
ROWS_AT_ONCE = 16


def resized(upload: IO[bytes], size: int) -> bytes:
    """A small square WebP, with none of the original's metadata."""
    # It takes a while to load, which a start need not pay.
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal("image_too_large", limit=MAX_MEGABYTES)
    try:
        with Image.open(upload, formats=list(MAX_MEGAPIXELS)) as image:
            # A phone's JPEG with a depth map opens as "MPO".
            limit = MAX_MEGAPIXELS.get(image.format or "", MAX_MEGAPIXELS["JPEG"])
            if image.width * image.height > limit * 10**6:
                raise Refusal("image_too_wide", limit=limit)
            image.draft("RGB", SIZE)
            small = _shrunk(image)
            small.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    except Image.DecompressionBombError:
        raise Refusal("image_too_wide", limit=MAX_MEGAPIXELS["JPEG"]) from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise Refusal("not_an_image") from None
    result = io.BytesIO()
    # Faces tend to be above the middle.
    square = ImageOps.fit(ImageOps.exif_transpose(small), SIZE, centering=(0.5, 0.25))
    square.save(result, "WEBP", quality=82)
    return result.getvalue()


def _shrunk(image: Image.Image) -> Image.Image:
    """Strip by strip, since converting it whole would take several copies of it."""
    factor = max(1, isqrt(image.width * image.height) // (2 * SIDE))
    small = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    for top in range(0, image.height, factor * ROWS_AT_ONCE):
        jobs.step()
        strip = image.crop((0, top, image.width, min(top + factor * ROWS_AT_ONCE, image.height)))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white instead of scaling it.
            strip = strip.point(lambda value: value / 257)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def require_stored(image: bytes) -> None:
    """Refuse what `resized` could not have made."""
    try:
        with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
            is_ours = opened.size == SIZE
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        is_ours = False
    if not is_ours:
        raise Refusal("not_an_image")
