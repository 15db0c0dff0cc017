"""A campaign as a ZIP file, written as it is sent. docs/formats.md describes it."""

import io
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import models

from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign
from dedrel_site.files.archives import sections
from dedrel_site.files.archives.sections import NOT_OF_CAMPAIGN, SECTIONS, Section
from dedrel_site.files.records import plain_fields, to_json
from dedrel_site.host.storage import one_moment

Ids = dict[type[models.Model], "array[int]"]


class Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.written: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(data)

    def drain(self) -> Iterator[bytes]:
        yield from self.written
        self.written.clear()


def archive_of(campaign: Campaign) -> Iterator[bytes]:
    pipe, ids = Pipe(), Ids()
    with one_moment(), ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=4) as archive:
        jobs.expect(sum(section.rows(campaign).count() for section in SECTIONS.values()))
        for section in SECTIONS.values():
            with archive.open(section.file, "w", force_zip64=section.is_bulky) as file:
                for line in _lines(section, campaign, ids):
                    file.write(f"{to_json(line)}\n".encode())
                    yield from pipe.drain()
        with archive.open(sections.MANIFEST, "w") as file:
            file.write(to_json(_manifest(campaign, ids), indent=2).encode())
    yield from pipe.drain()


def _manifest(campaign: Campaign, ids: Ids) -> dict[str, Any]:
    names = [field.name for field in plain_fields(Campaign) if field.name not in NOT_OF_CAMPAIGN]
    values = Campaign.objects.values(*names).get(pk=campaign.pk)
    counts = {section.name: len(ids[section.model]) for section in SECTIONS.values()}
    header = {"format": sections.FORMAT, "version": sections.VERSION}
    return header | {"campaign": values, "sections": counts}


def _lines(section: Section, campaign: Campaign, ids: Ids) -> Iterator[list[Any]]:
    """The columns' names, then the rows. A link is its target's place in its own section."""
    links = [link.name for link in section.links]
    yield [*links, *section.columns]
    ids[section.model] = own = array("q")
    rows = section.rows(campaign).order_by("pk").values_list("pk", *links, *section.columns)
    ids[Campaign] = array("q", [campaign.pk])
    targets = [ids[link.related_model] for link in section.links]
    for pk, *values in jobs.counted(rows.iterator(10 if section.is_bulky else 100)):
        own.append(pk)
        for n, known in enumerate(targets):
            values[n] = values[n] and bisect_left(known, values[n])
        yield values
