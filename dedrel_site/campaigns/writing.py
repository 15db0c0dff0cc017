"""The one path that every game write takes.

It opens the transaction, locks the campaign, records each row's before and after, writes the
log entry, raises the revision, and wakes the streams after the commit.
"""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from datetime import date
from decimal import Decimal
from functools import wraps
from secrets import token_hex
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django import dispatch
from django.db import connection, models, transaction

from dedrel_site.campaigns import inserts
from dedrel_site.campaigns.facts import Facts, Json, Visibility, owners_text, searchable
from dedrel_site.campaigns.kinds import Kind
from dedrel_site.campaigns.models import (
    Campaign,
    Entry,
    GameRow,
    Mark,
    RowChange,
    Seat,
    Signal,
)
from dedrel_site.web.keys import random_token
from dedrel_site.web.text import fold
from rules import Refusal

Row = TypeVar("Row", bound=GameRow)
# A row's fields as JSON, for the undo record.
RowValues = dict[str, Any]
Args = ParamSpec("Args")

# SQLite makes a waiting writer sleep and retry. Queueing here instead is fairer and quicker.
_sqlite_lock = threading.RLock()
# Sent inside the transaction, with `campaign_id`.
campaign_changed = dispatch.Signal()
# Sent by a model when one of its rows gets another `name`, with `change`, `row` and `before`.
renamed = dispatch.Signal()


class Change:
    """One change to a campaign: any number of rows, and then one log entry."""

    def __init__(self, campaign: Campaign, key: str) -> None:
        self.campaign = campaign
        self.key = key
        self.revision = campaign.revision + 1
        self.entry: Entry | None = None
        self._seat: Seat | None = None
        self._rows: list[RowChange] = []
        self._signals: dict[str, Signal] = {}

    @property
    def seat(self) -> Seat:
        """Who acts."""
        assert self._seat is not None, "call act_as() first"
        return self._seat

    def act_as(self, seat: Seat) -> None:
        self._seat = seat

    def require_gm(self) -> None:
        if not self.seat.is_gm:
            raise Refusal("gm_only")

    def create(self, row: Row) -> Row:
        row.save(force_insert=True)
        self._record(row, None, stored_values(row))
        return row

    def insert(self, row: GameRow) -> None:
        """As `create`, for the rows that every roll adds. `inserts` says what it leaves out."""
        inserts.insert(row)
        self._record(row, None, stored_values(row))

    def create_all(self, rows: Sequence[GameRow]) -> None:
        """As `create`, with one statement for each model. No row may point at another of them."""
        # Their records stand by model too, so that an undo can delete each model's together.
        for model in dict.fromkeys(type(row) for row in rows):
            for row in model._default_manager.bulk_create([r for r in rows if type(r) is model]):
                self._record(row, None, stored_values(row))

    def adopt(self, rows: Sequence[GameRow]) -> None:
        """Move staged rows of one model into the campaign. They get no record, and so no undo."""
        staged = type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows])
        staged.update(campaign=self.campaign)
        for row in rows:
            self._note(row, _all_fields(row))

    def update(self, row: GameRow, **values: Any) -> RowValues:
        """Set fields of a row that was read inside this change. Return the values replaced."""
        if isinstance(row, Entry) and "facts" in values:
            values["search"] = search_text(row.author, values["facts"])
        names = [row._meta.get_field(name).name for name in values]
        old = stored_values(row, names)
        unchanged_row = copy(row)
        for name, value in values.items():
            setattr(row, name, value)
        after = {name: v for name, v in stored_values(row, names).items() if v != old[name]}
        before = {name: old[name] for name in after}
        if not after:
            return before
        if isinstance(row, Entry):
            row.revision = self.revision
            row.save(update_fields=[*after, "revision"])
        else:
            row.save(update_fields=list(after))
        self._note(unchanged_row, after)
        self._record(row, before, after)
        if "name" in before:
            renamed.send(type(row), change=self, row=row, before=before)
        return before

    def overwrite(self, row: Row, **values: Any) -> Row:
        """Create or update with no record, and so no undo. It is for what keeps its own past."""
        changed = {name: v for name, v in values.items() if not row.pk or getattr(row, name) != v}
        if row.pk:
            self._note(row, changed)
        for name, value in changed.items():
            setattr(row, name, value)
        fields = changed if row.pk else _all_fields(row)
        row.save(update_fields=[*changed] if row.pk else None)
        self._note(row, fields)
        return row

    def erase(self, row: GameRow) -> None:
        """Delete a row, and what depends on it, with no record."""
        self._note(row, _all_fields(row))
        row.delete()

    def delete(self, row: GameRow) -> None:
        """Delete one row. Rows that depend on it must be deleted first, to be on record."""
        self._record(row, stored_values(row), None)
        row.delete()

    def delete_all(self, rows: Sequence[GameRow]) -> None:
        """As `delete`, with one statement for rows of one model."""
        type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows]).delete()
        for row in rows:
            self._record(row, stored_values(row), None)

    def log(
        self,
        kind: Kind,
        facts: Facts,
        *,
        visibility: str = Visibility.PUBLIC,
        owners: Iterable[Seat | str | None] = (),
        listed: bool = True,
        amends: Entry | None = None,
    ) -> Entry:
        """Write the entry. Rows that must point at it can follow."""
        assert self.entry is None, "a change has one entry"
        stored = facts.stored()
        self.entry = Entry(
            campaign=self.campaign,
            number=self.revision,
            revision=self.revision,
            seat=self.seat,
            author=self.seat.name,
            action_key=self.key,
            kind=kind.name,
            version=kind.version,
            facts=stored,
            visibility=visibility,
            owners=owners_text(owners),
            search=search_text(self.seat.name, stored),
            amends=amends,
            listed=listed,
            sent_signals=[*self._signals.values()],
        )
        inserts.insert(self.entry)
        return self.entry

    def signal(self, signal: Signal) -> None:
        """Have panels refresh. Rows do this for what they show, so it is seldom needed."""
        self._signals.setdefault(str(signal), signal)

    def _record(self, row: GameRow, before: RowValues | None, after: RowValues | None) -> None:
        label = row._meta.label_lower
        self._rows.append(RowChange(model=label, row=row.pk, before=before, after=after))
        self._note(row, after or before or {})

    def _note(self, row: GameRow, fields: RowValues) -> None:
        """Note what a write has made stale."""
        for subject in row.stales(fields.keys()):
            self.campaign.unsaved_marks[subject] = token_hex(8)
        for signal in row.signals(fields.keys()):
            self.signal(signal)

    def _finish(self) -> None:
        assert self.entry or not self._rows, "rows were written that no entry records"
        if self.entry:
            for row_change in self._rows:
                row_change.entry = self.entry
            inserts.insert_all(RowChange, self._rows)
            if len(self._signals) > len(self.entry.sent_signals):
                self.entry.sent_signals = [*self._signals.values()]
                self.entry.save(update_fields=["sent_signals"])
            save_marks(self.campaign)
            self.campaign.move_to(self.revision)
            campaign_changed.send(Campaign, campaign_id=self.campaign.pk)


def _all_fields(row: GameRow) -> RowValues:
    return dict.fromkeys(field.name for field in row._meta.concrete_fields)


def save_marks(campaign: Campaign) -> None:
    """The campaign's `sheets_mark` must be saved after this."""
    if marks := campaign.unsaved_marks:
        Mark.objects.bulk_create(
            [Mark(campaign=campaign, subject=s, mark=mark) for s, mark in marks.items()],
            update_conflicts=True,
            unique_fields=["campaign", "subject"],
            update_fields=["mark"],
        )
        marks.clear()
        campaign.sheets_mark = token_hex(8)


def search_text(author: str, facts: Json) -> str:
    return fold(" ".join(dict.fromkeys([author, *searchable(facts)])))


def write_lock() -> AbstractContextManager[Any]:
    return _sqlite_lock if connection.vendor == "sqlite" else nullcontext()


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """Nobody else writes to the campaign inside this, and all of it is one transaction."""
    with write_lock(), transaction.atomic():
        lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
        campaign = Campaign.current(f"id = %s {lock}", campaign_id)
        if campaign is None:
            raise Refusal("seat_gone")
        yield campaign


@contextmanager
def change(campaign_id: int, key: str = "") -> Iterator[Change]:
    """Open a change directly, for someone who has no seat yet. Otherwise use `action`."""
    with locked(campaign_id) as campaign:
        opened = Change(campaign, key or random_token())
        yield opened
        opened._finish()


def action(
    service: Callable[Concatenate[Change, Args], Entry | None],
) -> Callable[Concatenate[Seat, str, Args], Entry | None]:
    """Make `service(change, ...)` a write that is called as `service(seat, key, ...)`.

    A key works once for its seat: a retry gets the first entry back and changes nothing.
    An empty key is never a retry.
    """

    @wraps(service)
    def write(seat: Seat, key: str, /, *args: Args.args, **kwargs: Args.kwargs) -> Entry | None:
        with change(seat.campaign_id, key) as opened:
            earlier = "seat_id = %s AND action_key = %s"
            if key and Entry.any_where(earlier, seat.pk, key):
                return Entry.where(earlier, seat.pk, key)[0]
            # The seat may have been removed or handed over while the request waited.
            actor = opened.campaign.active_seat(seat.pk)
            if actor is None or actor.user_id != seat.user_id:
                raise Refusal("seat_gone")
            opened.act_as(actor)
            return service(opened, *args, **kwargs)

    return write


def stored_values(row: models.Model, names: Iterable[str] | None = None) -> RowValues:
    """The named fields of a row, or all but its id."""
    if names is None:
        fields = {field.name: field for field in row._meta.concrete_fields if not field.primary_key}
    else:
        fields = {name: _field(row, name) for name in names}
    values = {name: f.to_python(f.value_from_object(row)) for name, f in fields.items()}
    # As they will read back, with no enum, no tuple, and no tie to the row's own objects.
    return cast(RowValues, json.loads(json.dumps(values, default=_as_text)))


def attribute_values(model: type[models.Model], stored: RowValues) -> dict[str, Any]:
    """Stored values as attributes to set on a row."""
    fields = {_field(model, name): value for name, value in stored.items()}
    return {field.attname: field.to_python(value) for field, value in fields.items()}


def _field(model: models.Model | type[models.Model], name: str) -> "models.Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field


def _as_text(value: date | Decimal) -> str:
    return value.isoformat() if isinstance(value, date) else str(value.normalize())
