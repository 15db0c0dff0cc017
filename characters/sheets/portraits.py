from typing import IO

from PIL import ImageOps

from characters.models import Portrait
from dedrel_site.files import images
from rules import Refusal

SIDES = (320, 320)


def portrait_of(upload: IO[bytes], size: int) -> Portrait:
    whole = images.decoded(upload, size, images.SIZES["medium"].pixels)
    # Faces tend to be above the middle.
    square = ImageOps.fit(whole, SIDES, centering=(0.5, 0.25))
    medium = images.SIZES["medium"]
    return Portrait(image=images.encoded(square, medium), whole=images.encoded(whole, medium))


def require_stored(portrait: Portrait) -> None:
    """Refuse what `portrait_of` could not have made."""
    if portrait.whole:
        images.stored_size(portrait.whole)
    if images.stored_size(portrait.image) != SIDES:
        raise Refusal("not_an_image")
