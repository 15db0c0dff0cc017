"""Stores a large import a few rows at a time, so that no table waits for the write lock.

The rows go into a campaign in which nobody has a seat. The import ends with one short transaction
that hands them over. Until then each batch is on record, so that all of it can be deleted.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.db import DatabaseError, models, transaction
from django.db.models import Max
from django.utils import timezone

from dedrel_site import jobs
from dedrel_site.campaigns.models import Campaign, StagedRows
from dedrel_site.campaigns.writing import write_lock
from rules import Refusal

BATCH, BATCH_SECONDS = 40, 0.02
# Another process may be at work on an import that has stored something since.
ABANDONED_AFTER = timedelta(minutes=10)
# The date of batches that are being deleted. An import that was only asleep must not go on.
GIVEN_UP = datetime(2000, 1, 1, tzinfo=UTC)


@contextmanager
def staging(campaign: Campaign) -> Iterator[None]:
    """Save a new campaign to `store` rows in. It is deleted unless `keep` is called inside."""
    discard_abandoned(timezone.now() - ABANDONED_AFTER)
    with write_lock(), transaction.atomic():
        campaign.save()
        _record(campaign, [campaign])
    campaign_id = campaign.pk
    try:
        yield
    finally:
        # What a full disk or a lost database leaves is discarded later, as abandoned.
        with suppress(DatabaseError):
            _discard(campaign_id)


def store(campaign: Campaign, rows: Iterable[models.Model]) -> Iterator[int]:
    """Insert rows of one model, and yield their ids."""
    for batch in _batches(rows):
        jobs.step(len(batch))
        with write_lock(), transaction.atomic():
            type(batch[0])._default_manager.bulk_create(batch)
            _record(campaign, batch)
        yield from (row.pk for row in batch)


def _batches(rows: Iterable[models.Model]) -> Iterator[list[models.Model]]:
    """One whose rows were slow to read is cut short: they are large, and slow to write too."""
    batch, began = [], time.thread_time()
    for row in rows:
        batch.append(row)
        if len(batch) == BATCH or time.thread_time() - began > BATCH_SECONDS:
            yield batch
            batch, began = [], time.thread_time()
    if batch:
        yield batch


def keep(campaign: Campaign) -> None:
    """Call it in the transaction that hands the rows over."""
    kept, _by_model = campaign.staged_rows.exclude(created_at=GIVEN_UP).delete()
    if not kept or campaign.staged_rows.exists():
        raise Refusal("import_interrupted")


def discard_abandoned(before: datetime) -> None:
    imports = StagedRows.objects.values("campaign").annotate(latest=Max("created_at"))
    for campaign_id in imports.filter(latest__lt=before).values_list("campaign", flat=True):
        _discard(campaign_id)


def _record(campaign: Campaign, rows: list[models.Model]) -> None:
    label, ids = rows[0]._meta.label_lower, [row.pk for row in rows]
    StagedRows.objects.create(campaign=campaign, model=label, ids=ids)


def _discard(campaign_id: int) -> None:
    """Newest first, since rows point at those before them. The first of all is the campaign."""
    with write_lock():
        StagedRows.objects.filter(campaign=campaign_id).update(created_at=GIVEN_UP)
    while batch := StagedRows.objects.filter(campaign=campaign_id).order_by("pk").last():
        jobs.step()
        with write_lock(), transaction.atomic():
            apps.get_model(batch.model).objects.filter(pk__in=batch.ids).delete()
            batch.delete()
