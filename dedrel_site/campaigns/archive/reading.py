"""Importing an archive. It is read twice: once to check it, and then under the write lock."""

import io
import logging
import zlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.db import DataError, IntegrityError, models, transaction
from django.db.models import Max

from dedrel_site.accounts.models import User
from dedrel_site.campaigns import gate
from dedrel_site.campaigns.archive.sections import (
    FORMAT,
    MANIFEST,
    NOT_OF_CAMPAIGN,
    SECTIONS,
    TRIALS,
    VERSION,
    Section,
)
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.records import from_json, load
from rules import Refusal

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 200
BATCH = 500
UNZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, KeyError)

Ids = Mapping[type[models.Model], Sequence[int]]


def import_campaign(user: User, key: str, *, file: IO[bytes]) -> Seat:
    """Make a new campaign of an archive, and return the founder's seat, which is now `user`'s."""
    with _unzipping("not_an_archive"):
        archive = ZipFile(file)
        if sum(member.file_size for member in archive.infolist()) > MAX_MEGABYTES * 2**20:
            raise Refusal("archive_too_large", limit=MAX_MEGABYTES)
        manifest = from_json(archive.read(MANIFEST).decode())
    campaign, sections = _contents(manifest)
    places: dict[type[models.Model], Sequence[int]] = {Campaign: range(1)}
    for section in sections:
        places[section.model] = range(sum(1 for _row in _rows(archive, section, places)))
        if len(places[section.model]) != manifest["sections"][section.name]:
            raise Refusal("archive_damaged")

    try:
        with gate.write_lock(), transaction.atomic():
            if key and (first := user.seats.filter(entries__action_key=key).first()):
                return first
            _store(archive, campaign, sections)
            return _found(campaign, user, key)
    except (IntegrityError, DataError):
        raise Refusal("archive_damaged") from None


@contextmanager
def _unzipping(code: str) -> Iterator[None]:
    try:
        yield
    except UNZIP_ERRORS:
        raise Refusal(code) from None


def _contents(manifest: Any) -> tuple[Campaign, list[Section]]:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise Refusal("not_an_archive")
    version, listed = manifest.get("version"), manifest.get("sections")
    if not isinstance(version, int) or not isinstance(listed, dict):
        raise Refusal("archive_damaged")
    sections = [section for section in SECTIONS.values() if section.name in listed]
    if version > VERSION or len(sections) < len(listed):
        raise Refusal("newer_file")
    return load(Campaign, manifest.get("campaign"), omit=NOT_OF_CAMPAIGN), sections


def _rows(archive: ZipFile, section: Section, ids: Ids) -> Iterator[models.Model]:
    with _unzipping("archive_damaged"), archive.open(section.file) as file:
        names: Any = None
        for number, line in enumerate(io.TextIOWrapper(file, "utf-8", newline="\n"), 1):
            try:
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


def _store(archive: ZipFile, campaign: Campaign, sections: list[Section]) -> None:
    campaign.session_start = campaign.revision + 1
    campaign.save()
    ids: dict[type[models.Model], array[int]] = {Campaign: array("q", [campaign.pk])}
    for section in sections:
        ids[section.model], rows = array("q"), _rows(archive, section, ids)
        while batch := list(islice(rows, BATCH)):
            section.model._default_manager.bulk_create(batch)
            ids[section.model].extend(row.pk for row in batch)


def _found(campaign: Campaign, user: User, key: str) -> Seat:
    founder = campaign.seats.filter(is_founder=True).first()
    latest = campaign.entries.aggregate(Max("number"), Max("revision")).values()
    if founder is None or any((n or 0) > campaign.revision for n in latest):
        raise Refusal("archive_damaged")
    founder.user = user
    founder.save(update_fields=["user"])
    if key:
        founder.entries.filter(number=1).update(action_key=key)
    try:
        for trial in TRIALS:
            trial(founder)
    except Exception:
        # Facts and a fight's state are free-form, so only using them shows that they are whole.
        logger.info("An archive failed its trial", exc_info=True)
        raise Refusal("archive_damaged") from None
    return founder
