"""Uploaded pictures, made again as WebP with none of the original's metadata."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, isqrt, sqrt
from typing import IO, NamedTuple

from PIL import Image, ImageOps
from PIL.ExifTags import Base

from dedrel_site import jobs
from rules import Refusal

MAX_MEGABYTES = 25
# By format. Decoding takes up to 7 bytes a pixel, and up to 16 for AVIF and WebP.
MAX_MEGAPIXELS = {"JPEG": 64, "PNG": 64, "GIF": 64, "HEIF": 64, "AVIF": 25, "WEBP": 25}
ACCEPT = "image/*,.heic,.heif"
ROWS_AT_ONCE = 16
LONGEST_WEBP_SIDE = 16_383


class Size(NamedTuple):
    """Bounding the area, and not a side, keeps a long scroll readable."""

    pixels: int
    kilobytes: int


# In base64, the largest still fits one line of an archive.
SIZES = {
    "large": Size(10_000_000, 1200),
    "medium": Size(1_200_000, 250),
    "small": Size(120_000, 40),
}


@contextmanager
def opened(upload: IO[bytes], size: int) -> Iterator[Image.Image]:
    """Refuses what is too large before any of it is decoded."""
    # It takes a while to load, which a start need not pay.
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal("image_too_large", limit=MAX_MEGABYTES)
    try:
        with Image.open(upload, formats=list(MAX_MEGAPIXELS)) as image:
            # A phone's JPEG with a depth map opens as "MPO".
            limit = MAX_MEGAPIXELS.get(image.format or "", MAX_MEGAPIXELS["JPEG"])
            # A camera of 64 megapixels makes 64.2.
            if round(image.width * image.height / 10**6) > limit:
                raise Refusal("image_too_wide", limit=limit)
            yield image
    except Image.DecompressionBombError:
        raise Refusal("image_too_wide", limit=MAX_MEGAPIXELS["JPEG"]) from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise Refusal("not_an_image") from None


def decoded(upload: IO[bytes], size: int, pixels: int) -> Image.Image:
    """Upright, and of at most so many pixels."""
    with opened(upload, size) as image:
        image.draft("RGB", _within(image, pixels))
        small = _shrunk(image, pixels)
        orientation = image.getexif().get(Base.Orientation, 1)
    small = _resized(small, pixels)
    small.getexif()[Base.Orientation] = orientation
    return ImageOps.exif_transpose(small)


def _within(image: Image.Image, pixels: int) -> tuple[int, int]:
    scale = min(1, sqrt(pixels / image.width / image.height), LONGEST_WEBP_SIDE / max(image.size))
    return max(1, int(image.width * scale)), max(1, int(image.height * scale))


def _resized(image: Image.Image, pixels: int) -> Image.Image:
    jobs.step()
    size = _within(image, pixels)
    return image if size == image.size else image.resize(size, Image.Resampling.LANCZOS)


def _shrunk(image: Image.Image, pixels: int) -> Image.Image:
    """Strip by strip, since converting it whole would take several copies of it."""
    factor = max(1, isqrt(2 * image.width * image.height // pixels))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    rows = factor * max(ROWS_AT_ONCE, image.height // 2000)
    for top in range(0, image.height, rows):
        jobs.step()
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white instead of scaling it.
            strip = strip.point(lambda value: value / 257)
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def encoded(image: Image.Image, size: Size) -> bytes:
    image = _resized(image, size.pixels)
    while True:
        image.save(file := io.BytesIO(), "WEBP", quality=82, method=2)
        if (excess := file.tell() / (size.kilobytes * 1024)) <= 1:
            return file.getvalue()
        image = _resized(image, int(image.width * image.height * 0.9 / excess))


def stored_size(data: bytes) -> tuple[int, int]:
    """The sides of a picture from an archive. Refuses what `encoded` could not have made."""
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            if image.width * image.height <= SIZES["large"].pixels:
                return image.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass
    raise Refusal("not_an_image")
