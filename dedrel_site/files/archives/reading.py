"""Importing an archive. Nobody sees the campaign until all of it has been read and tried."""

import io
import logging
import zlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from lzma import LZMAError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.db import DataError, IntegrityError, models
from django.db.models import Max

from dedrel_site import jobs
from dedrel_site.accounts.models import User
from dedrel_site.campaigns import writing
from dedrel_site.campaigns.models import EVERYTHING, Campaign, Seat
from dedrel_site.files import staging
from dedrel_site.files.archives import sections
from dedrel_site.files.archives.sections import NOT_OF_CAMPAIGN, SECTIONS, Section
from dedrel_site.files.records import from_json, load
from dedrel_site.web.keys import random_key
from rules import Refusal

logger = logging.getLogger(__name__)

# Of the file, and unpacked: of its bulky sections, and of all the rest.
MAX_MEGABYTES, BULKY_MEGABYTES, OTHER_MEGABYTES = 2000, 3000, 200
# Parsed JSON can take thirty times the memory of its text. No real row comes near this.
LONGEST_LINE = 2 * 2**20
UNZIP_ERRORS = (
    BadZipFile,
    zlib.error,
    LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    KeyError,
)

Ids = Mapping[type[models.Model], Sequence[int]]


def import_campaign(user: User, key: str, *, file: IO[bytes]) -> Seat:
    """Make a new campaign of an archive, and return the founder's seat, which is now `user`'s."""
    if key and (first := user.seats.filter(entries__action_key=key).first()):
        return first
    with unzipping("not_an_archive"):
        archive = ZipFile(SmallReads(file))
        _require_small(archive)
        with archive.open(sections.MANIFEST) as opened:
            manifest = from_json(opened.read(LONGEST_LINE).decode())
    campaign, counts = _contents(manifest)
    campaign.session_start = campaign.revision + 1
    try:
        with staging.staging(campaign):
            _store(archive, campaign, counts)
            return _hand_over(_tried_founder(campaign), user, key)
    except (IntegrityError, DataError):
        raise Refusal("archive_damaged") from None


def _require_small(archive: ZipFile) -> None:
    bulky = {section.file for section in SECTIONS.values() if section.is_bulky}
    for is_bulky, limit in ((True, BULKY_MEGABYTES), (False, OTHER_MEGABYTES)):
        members = [each for each in archive.infolist() if (each.filename in bulky) == is_bulky]
        if sum(member.file_size for member in members) > limit * 2**20:
            raise Refusal("archive_too_large", limit=limit)


class SmallReads:
    """ZipFile reads the whole list of members at once, and millions of them would fill memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        return self.file.read(min(size, LONGEST_LINE))


@contextmanager
def unzipping(code: str) -> Iterator[None]:
    try:
        yield
    except UNZIP_ERRORS:
        raise Refusal(code) from None


def _contents(manifest: Any) -> tuple[Campaign, dict[Section, int]]:
    if not isinstance(manifest, dict) or manifest.get("format") != sections.FORMAT:
        raise Refusal("not_an_archive")
    version, listed = manifest.get("version"), manifest.get("sections")
    if not isinstance(version, int) or not isinstance(listed, dict):
        raise Refusal("archive_damaged")
    known = [*SECTIONS.values(), *sections.RETIRED]
    counts = {each: listed[each.name] for each in known if each.name in listed}
    if version > sections.VERSION or len(counts) < len(listed):
        raise Refusal("newer_file")
    if not all(isinstance(count, int) for count in counts.values()):
        raise Refusal("archive_damaged")
    return load(Campaign, manifest.get("campaign"), omit=NOT_OF_CAMPAIGN), counts


def _rows(archive: ZipFile, section: Section, ids: Ids) -> Iterator[models.Model]:
    with unzipping("archive_damaged"), archive.open(section.file) as file:
        names: Any = None
        text = io.TextIOWrapper(file, "utf-8", newline="\n")
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
            jobs.step()
            try:
                if len(line) == LONGEST_LINE:
                    raise Refusal("bad_value")
                if names is None:
                    names = from_json(line)
                else:
                    yield _row(section, names, from_json(line), ids)
            except Refusal as refusal:
                if refusal.code == "newer_file":
                    raise
                raise Refusal("archive_damaged", file=section.file, line=number) from None


def _row(section: Section, names: Any, values: Any, ids: Ids) -> models.Model:
    try:
        record = dict(zip(names, values, strict=True))
        places = {link: record.pop(link.name, None) for link in section.links}
        row = load(section.model, record, omit=section.omit)
        for link, place in places.items():
            if place is not None or not link.null:
                setattr(row, link.attname, ids[link.related_model][abs(place)])
    except (TypeError, ValueError, LookupError):
        raise Refusal("bad_value") from None
    if section.complete:
        section.complete(row)
    return row


def _store(archive: ZipFile, campaign: Campaign, counts: dict[Section, int]) -> None:
    jobs.expect(sum(counts.values()))
    ids: dict[type[models.Model], array[int]] = {Campaign: array("q", [campaign.pk])}
    for section, count in counts.items():
        ids[section.model] = array("q", staging.store(campaign, _rows(archive, section, ids)))
        if len(ids[section.model]) != count:
            raise Refusal("archive_damaged")


def _tried_founder(campaign: Campaign) -> Seat:
    founder = campaign.seats.filter(is_founder=True).first()
    latest = campaign.entries.aggregate(Max("number"), Max("revision")).values()
    if founder is None or any((n or 0) > campaign.revision for n in latest):
        raise Refusal("archive_damaged")
    try:
        for upgrade in sections.UPGRADES:
            upgrade(campaign)
        for trial in sections.TRIALS:
            trial(founder)
    except Exception:
        # Facts and a fight's state are free-form, so only using them shows that they are whole.
        logger.info("An archive failed its trial", exc_info=True)
        raise Refusal("archive_damaged") from None
    return founder


def _hand_over(founder: Seat, user: User, key: str) -> Seat:
    with writing.locked(founder.campaign_id):
        founder.user = user
        founder.save(update_fields=["user"])
        # A trial may have had the seats remembered as they were.
        founder.campaign.unsaved_marks[EVERYTHING] = random_key()
        writing.save_marks(founder.campaign)
        founder.campaign.save(update_fields=["sheets_mark"])
        if key:
            founder.campaign.entries.filter(number=1, seat=founder).update(action_key=key)
        staging.keep(founder.campaign)
    return founder
