"""Storing pictures, and who may see one."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from django.core.files.uploadedfile import UploadedFile

from dedrel_site.campaigns.models import Campaign, Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.files import images
from dedrel_site.notebook import index, markup
from dedrel_site.notebook.contents import Target
from dedrel_site.notebook.kinds import log_quietly, page_key
from dedrel_site.notebook.models import Display, Picture, PictureFile
from dedrel_site.web.keys import random_key
from dedrel_site.web.text import fold, tidy
from rules import Refusal

MOST_PICTURES, MOST_OF_A_PLAYER = 1000, 50


@dataclass(frozen=True)
class Encoded:
    sides: tuple[int, int]
    files: dict[str, bytes]
    digests: str


def digest_of(file: IO[bytes]) -> str:
    found = hashlib.sha256(file.read(images.MAX_MEGABYTES * 2**20)).hexdigest()
    file.seek(0)
    return found


def encode(upload: IO[bytes], size: int) -> Encoded:
    original = digest_of(upload)
    image = images.decoded(upload, size, images.SIZES["large"].pixels)
    files = {name: images.encoded(image, each) for name, each in images.SIZES.items()}
    large = hashlib.sha256(files["large"]).hexdigest()
    return Encoded(images.stored_size(files["large"]), files, f"{original} {large}")


def name_for(file_name: str, *, marked: bool) -> str:
    """A random mark keeps it from clashing with a name that its uploader may not know of."""
    stem = tidy(re.sub(r"""[][|#^/\\:*?"<>%`]""", " ", PurePosixPath(file_name).stem))[:80]
    mark = f" {random_key(6)}" if marked else ""
    return f"{stem.strip(' .') or 'picture'}{mark}{markup.PICTURE_SUFFIX}"


def require_room(seat: Seat, count: int = 1) -> None:
    if seat.campaign.pictures.count() + count > MOST_PICTURES:
        raise Refusal("too_many_pictures", limit=MOST_PICTURES)
    if not seat.is_gm and seat.pictures.count() + count > MOST_OF_A_PLAYER:
        raise Refusal("too_many_pictures", limit=MOST_OF_A_PLAYER)


@action
def add_picture(change: Change, *, name: str, encoded: Encoded) -> Entry:
    require_room(change.seat)
    if change.campaign.pictures.filter(folded=fold(name)).exists():
        raise Refusal("import_interrupted")
    picture = Picture(campaign=change.campaign, name=name, folded=fold(name), uploader=change.seat)
    (picture.width, picture.height), picture.digests = encoded.sides, encoded.digests
    change.overwrite(picture)
    PictureFile.objects.bulk_create(
        PictureFile(picture=picture, size=size, data=data) for size, data in encoded.files.items()
    )
    return log_quietly(change, "picture_added", picture.key)


def add_upload(seat: Seat, once: str, file: UploadedFile) -> Picture:
    require_room(seat)
    name, encoded = name_for(file.name or "", marked=True), encode(file, file.size or 0)
    entry = add_picture(seat, once, name=name, encoded=encoded)
    return seat.campaign.pictures.get(key=page_key(entry))


@action
def delete_picture(change: Change, *, key: str) -> Entry | None:
    change.require_gm()
    picture = change.campaign.pictures.filter(key=key).first()
    if picture is None:
        return None
    for page in index.may_link_to(change.campaign, [picture.folded]):
        if picture.folded in markup.pictures_in(page.text):
            raise Refusal("picture_in_use", name=page.title)
    if display_of(change.campaign).picture == key:
        raise Refusal("picture_is_the_scene")
    if display_of(change.campaign).cover == key:
        raise Refusal("picture_is_the_cover")
    change.erase(picture)
    return log_quietly(change, "picture_deleted", key)


def display_of(campaign: Campaign) -> Display:
    def read() -> Display:
        return Display.objects.filter(campaign=campaign).first() or Display(campaign_id=campaign.pk)

    return campaign.remembered("display", read, of="@display")


def may_see(seat: Seat, picture: Picture) -> bool:
    if seat.is_gm or picture.uploader_id == seat.pk:
        return True
    display = display_of(seat.campaign)
    return picture.key in (display.picture, display.cover) or bool(
        index.linking_to(seat, [picture.folded])
    )


def require_seen(seat: Seat, old: str, new: str) -> None:
    """A page shows its pictures to its readers, so a player may add only those already seen."""
    had = {*markup.pictures_in(markup.readable(old))}
    for name in markup.pictures_in(markup.readable(new)):
        if name not in had:
            picture = seat.campaign.pictures.filter(folded=name).first()
            if not (picture and may_see(seat, picture)):
                raise Refusal("no_such_picture", name=name)


def completions(seat: Seat, typed: str, most: int = 8) -> list[Target]:
    own = seat.campaign.pictures if seat.is_gm else seat.pictures
    found = own.filter(folded__contains=typed).order_by("-pk")[:most]
    return [Target(each.name, each.key, "picture", "image") for each in found]
