"""Takes a change back, row by row, if what it left is still there."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from itertools import groupby

from django.apps import apps
from django.db import IntegrityError, models, transaction

from dedrel_site.campaigns import kinds, log, writing
from dedrel_site.campaigns.kinds import UndoFacts
from dedrel_site.campaigns.models import Entry, GameRow, RowChange
from dedrel_site.campaigns.writing import Change, action
from rules import Refusal


@action
def undo(change: Change, *, entry: Entry) -> Entry:
    change.require_gm()
    entry = change.campaign.entries.get(pk=entry.pk)
    if not kinds.named(entry.kind).undoable:
        raise Refusal("not_undoable")
    if entry.struck:
        raise Refusal("already_undone")
    if entry.number < change.campaign.session_start:
        raise Refusal("before_this_session")
    undone = [*entry.amendments.filter(struck=False).order_by("-number"), entry]
    # Each amendment rests on those before it, even where they wrote other fields.
    since = change.campaign.entries.filter(number__gt=entry.number, struck=False)
    in_the_way = set(since.filter(amends=entry.amends_id)) if entry.amends_id else set()
    for resting_on in kinds.named(entry.kind).resting_on:
        in_the_way.update(resting_on(change, entry))
    blocked = bool(in_the_way)
    for each in undone:
        # The card that is struck out keeps showing how it ended.
        records = each.row_changes.exclude(model=Entry._meta.label_lower, row=entry.pk)
        for record in _delete_runs_and_yield_rest(change, records.order_by("-pk")):
            later = _restore(change, each, record)
            blocked |= later is not None
            in_the_way.update(later or ())
    if blocked:
        newest_first = sorted(in_the_way - {*undone}, key=lambda later: -later.number)
        raise Refusal("undo_blocked", cards=[log.card(e, change.seat) for e in newest_first])
    for each in undone:
        change.update(each, struck=True)
    _hide_again(change, entry, undone)
    for after_undo in kinds.named(entry.kind).after_undo:
        after_undo(change, entry)
    facts = UndoFacts(kind=entry.kind, version=entry.version, facts=entry.facts)
    return change.log(kinds.UNDO, facts, visibility=entry.visibility, owners=entry.owners.split())


def _hide_again(change: Change, entry: Entry, undone: list[Entry]) -> None:
    """A card that was revealed goes back to how it stood before that."""
    records = RowChange.objects.filter(
        entry__in=undone, model=Entry._meta.label_lower, row=entry.pk
    )
    reveal = records.filter(before__has_key="visibility").order_by("pk").first()
    for record in records.filter(pk__gte=reveal.pk).order_by("-pk") if reveal else ():
        before = writing.attribute_values(Entry, record.before)
        change.update(entry, **before | {"struck": True})


@contextmanager
def trying(change: Change) -> Iterator[Callable[[Entry], None]]:
    """Yield a way to take entries back, to see what comes of it. All of it is rolled back."""
    scratch = Change(copy(change.campaign), "")

    def take_back(entry: Entry) -> None:
        for record in entry.row_changes.order_by("-pk"):
            _restore(scratch, entry, record)

    with transaction.atomic():
        yield take_back
        transaction.set_rollback(True)


def _delete_runs_and_yield_rest(
    change: Change, records: Iterable[RowChange]
) -> Iterator[RowChange]:
    """An import creates many rows of each model, which go far quicker together than one by one."""
    for (_model, are_created), group in groupby(records, lambda r: (r.model, r.before is None)):
        run = list(group)
        yield from _delete_created(change, run) if are_created and len(run) > 1 else run


def _delete_created(change: Change, records: list[RowChange]) -> list[RowChange]:
    """Delete the rows that are as they were made, and return the records of the others."""
    model: type[GameRow] = apps.get_model(records[0].model)
    # What a row's deletion signals depends on its owner.
    owners = [field.name for field in model._meta.concrete_fields if field.many_to_one]
    found = model._default_manager.prefetch_related(*owners).in_bulk([r.row for r in records])
    intact = {r.row: found[r.row] for r in records if not _moved(found.get(r.row), r)}
    if intact and not any(_dependents([*intact.values()])):
        with suppress(IntegrityError), transaction.atomic():
            change.delete_all([*intact.values()])
            return [record for record in records if record.row not in intact]
    return records


def _moved(row: GameRow | None, record: RowChange) -> set[str]:
    """The fields that no longer hold what the record left in them."""
    after = record.after or {}
    if row is None:
        return {*after}
    now = writing.stored_values(row, after)
    return {name for name, value in after.items() if now[name] != value} - row.overwritten


def _restore(change: Change, entry: Entry, record: RowChange) -> list[Entry] | None:
    """Put one row back. If that cannot be done, return the later entries that are why."""
    model: type[GameRow] = apps.get_model(record.model)
    row = model._default_manager.filter(pk=record.row).first()
    if moved := _moved(row, record):
        same_row = _later(entry, record.model).filter(row=record.row)
        return [each.entry for each in same_row if moved & set(each.before or each.after)]
    if row and record.before is None and (dependents := list(_dependents([row]))):
        return [
            each.entry
            for dependent in dependents
            for each in _later(entry, dependent._meta.label_lower).filter(row=dependent.pk)
        ]
    try:
        with transaction.atomic():
            _write_before(change, model, row, record)
    except (IntegrityError, models.ObjectDoesNotExist):
        rivals = _later(entry, record.model).filter(row__in=_clashing(model, record))
        return [each.entry for each in rivals if each.after]
    return None


def _later(entry: Entry, model: str) -> models.QuerySet[RowChange]:
    """What the later entries that still stand did to rows of one model."""
    records = RowChange.objects.filter(
        entry__campaign=entry.campaign_id, entry__number__gt=entry.number, entry__struck=False
    )
    return records.filter(model=model).exclude(entry__kind=kinds.UNDO.name).select_related("entry")


def _write_before(
    change: Change, model: type[GameRow], row: GameRow | None, record: RowChange
) -> None:
    before = writing.attribute_values(model, record.before or {})
    if row is None:
        change.create(model(**before, **{model._meta.pk.attname: record.row}))
    elif record.before is None:
        change.delete(row)
    else:
        change.update(row, **before)


def _clashing(model: type[GameRow], record: RowChange) -> list[int]:
    """The row, and those that a unique constraint would set against it."""
    row = model._default_manager.filter(pk=record.row).first()
    wanted = (writing.stored_values(row) if row else {}) | (record.before or {})
    clashing = [record.row]
    for constraint in model._meta.constraints:
        if isinstance(constraint, models.UniqueConstraint):
            same = model._default_manager.filter(**{f: wanted[f] for f in constraint.fields})
            clashing += same.values_list("pk", flat=True)
    return clashing


def _dependents(rows: list[GameRow]) -> Iterator[GameRow]:
    """The game rows that deleting these, of one model, would take with them."""
    for relation in rows[0]._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            model = relation.related_model
            if isinstance(model, type) and issubclass(model, GameRow):
                yield from model._default_manager.filter(**{f"{relation.field.name}__in": rows})
