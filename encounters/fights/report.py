"""Turns the rules' events into the lines of an entry, each with its audience."""

from collections.abc import Iterable
from typing import Self

from characters.models import Character, Mention
from characters.sheets.games import game_of
from characters.sheets.history import in_both_languages
from dedrel_site.campaigns.dice import dice_of
from dedrel_site.campaigns.facts import EVERYONE, GMS, Visibility, everyone_if, gms_and
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change
from encounters import kinds
from encounters.checks.game import game_checks
from encounters.fights import facts
from encounters.fights.loading import LoadedFight
from rules import Name
from rules.fight import events
from rules.fight.events import Event, Milestone
from rules.names import Label


class Report:
    def __init__(
        self, fight: LoadedFight, happened: Iterable[Event] = (), *, is_private: bool = False
    ) -> None:
        """With `is_private`, each line is only for its character's player and the GMs."""
        self.fight, self._is_private = fight, is_private
        self.lines: list[facts.Line] = []
        self.changed: set[Character] = set()
        self._is_public = False
        self._owners: set[str] = set()
        self.add(happened)

    def tell(
        self, line: facts.Line, who: str = "", *, secret: bool = False, private: bool = False
    ) -> None:
        """A `private` line is for its character's player and the GMs."""
        character = self.fight.characters.get(who)
        player, private = character and character.player, private or self._is_private
        line = line.but(name=line.name or (character and character.name))
        if secret or (character and not character.is_public) or (private and not player):
            line = line.but(visibility=Visibility.SECRET).only_for(GMS)
        elif private and player:
            line = line.but(visibility=Visibility.PRIVATE).only_for(gms_and(player))
            self._owners.add(player.key)
        else:
            self._is_public = True
        self.lines.append(line)

    def add(
        self, happened: Iterable[Event], source: str | None = None, is_share: bool = False
    ) -> Self:
        """`source` is the GM's word for what hurts or heals."""
        for event in happened:
            match event:
                case events.Reached():
                    self._milestone(event)
                case events.InitiativeRolled() | events.AmountRolled() | events.SaveRolled():
                    self._dice(event)
                case events.Acted():
                    self._action(event)
                case events.Hurt():
                    self._hurt(event, source)
                case events.Healed():
                    self._healed(event, source, is_share or bool(event.healing.percent))
                case events.EffectAdded() | events.EffectEnded():
                    self._effect(event)
                case events.Changed():
                    self._refill(event)
        return self

    def _dice(self, event: Event) -> None:
        match event:
            case events.InitiativeRolled():
                self.initiative(event)
            case events.AmountRolled(amount, targets) if roll := dice_of(amount):
                is_seen = any(self.fight.characters[key].is_public for key in targets)
                self.tell(facts.DiceLine(event="dice", roll=roll), secret=not is_seen)
            case events.SaveRolled():
                self._save(event)

    def _milestone(self, event: events.Reached) -> None:
        kind, who, line = event.milestone, event.who, facts.Line(event=event.milestone)
        if kind in (Milestone.ROUND, Milestone.OVER):
            line = facts.RoundLine(event=kind, number=event.round)
        elif kind is Milestone.FALLEN:
            line = facts.FallenLine(event=kind, is_npc=self.fight.state[event.who].is_npc)
        elif kind in (Milestone.TURN, Milestone.SKIPPED, Milestone.UNSKIPPED, Milestone.MOVED):
            who = self._in_view(who) if kind is Milestone.TURN else who
            line = line.but(name=self.fight.title(who))
        self.tell(line, who, secret=kind in (Milestone.WAITING, Milestone.MOVED))

    def _in_view(self, who: str) -> str:
        """One of its group whom players see, if there is one."""
        queue, characters = self.fight.state.queue, self.fight.characters
        mates = [place.key for place in queue.together(who)] if who in queue else []
        return next((key for key in mates if characters[key].is_public), who)

    def initiative(self, event: events.InitiativeRolled, *, physical: bool = False) -> None:
        if made := event.initiative.check:
            game, combatant = self.fight.game, self.fight.state[event.who]
            true, known = (
                game.initiative(each, made).but(physical=physical or None)
                for each in (combatant, combatant.without_secrets())
            )
            kept = true if true != known else None
            line = facts.InitiativeLine(event="initiative", result=known, true_result=kept)
            self.tell(line.but(name=self.fight.title(event.who)), event.who)

    def _action(self, event: events.Acted) -> None:
        action, state, character = event.action, self.fight.state, self.fight.characters[event.who]
        cost = event.paid and self.fight.game.cost(state, event.who, event.paid)
        line = facts.ActionLine(
            event="used", source=action.name, cost=cost, roll=dice_of(event.amount)
        )
        if action.healing:
            self.changed.add(character)
            if charges := state[event.who].charges.get(action.key):
                line = line.but(details=facts.Left(left=charges.left))
        elif action.damage and event.amount and not event.targets:
            line = line.but(
                unplaced=facts.Unplaced(formula=event.amount.total, kind=action.damage.kind)
            )
        line = line.but(description=action.description or None, notes=[*action.notes] or None)
        words = everyone_if(not character.is_npc)
        self.tell(line.shown(details=gms_and(character.player), description=words), event.who)

    def _save(self, event: events.SaveRolled) -> None:
        campaign, save = self.fight.campaign, event.save
        if save and (asked := game_checks(campaign).subjects(campaign).get(f"save-{save.stat}")):
            made = {"succeeded": event.succeeded, "total": event.check.total, "dc": save.difficulty}
            self.tell(facts.SaveLine(event="save", source=asked.name, **made), event.who)

    def _hurt(self, event: events.Hurt, source: Label | None) -> None:
        game, damage, amount, cause = self.fight.game, event.damage, event.amount, event.cause
        line = facts.GaugeLine(
            event="hurt",
            amount=amount.total,
            type=game.damage_types.get(damage.kind),
            source=cause.name if cause else source,
            roll=dice_of(amount) if cause else None,
            details=game.reckoning(event.before, damage, amount.total),
        )
        # The bearer of a secret effect sees the HP go, and is told that much.
        is_secret = cause is not None and cause.is_secret
        why = everyone_if(not is_secret)
        line = line.shown(amount=EVERYONE, type=why, source=why, roll=why)
        self._gauge(line, event, "" if line.type else damage.kind, private=is_secret)

    def _healed(self, event: events.Healed, source: Label | None, is_share: bool) -> None:
        line = facts.GaugeLine(
            event="healed", amount=event.amount, source=source, details=facts.Reckoning()
        )
        if event.action:
            line = line.but(source=event.action.name, uses=event.uses)
        # A share of an NPC's maximum would give that away.
        amount = everyone_if(not (is_share and event.after.is_npc))
        line = line.shown(amount=amount, type=EVERYONE, source=EVERYONE)
        self._gauge(line, event, event.healing.kind)

    def _gauge(
        self,
        line: facts.GaugeLine,
        event: events.Hurt | events.Healed,
        key: str,
        private: bool = False,
    ) -> None:
        character, before = self.fight.characters[event.who], event.before.gauge(key)
        label, after = self._label(before.key), event.after.gauge(key).value
        line = line.but(details=line.details.but(label=label, before=before.value, after=after))
        if before == event.before.gauge():
            line = line.but(vigour=event.after.without_secrets().vigour, is_npc=character.is_npc)
        else:
            line = line.but(type=label)
        self.changed.add(character)
        self.tell(line.shown(details=gms_and(character.player)), event.who, private=private)
        if event.after.is_exhausted and not event.before.is_exhausted:
            self.tell(facts.Line(event="exhausted"), event.who, private=private)

    def _label(self, gauge: str) -> Name:
        return in_both_languages(game_of(self.fight.campaign).sheet.GAUGES[gauge][0])

    def _effect(self, event: events.EffectAdded | events.EffectEnded) -> None:
        effect, line = event.effect, facts.SourceLine(event="ended", source=event.effect.name)
        if isinstance(event, events.EffectAdded):
            line = line.but(event="affected", stacks=effect.stacks)
        self.changed.add(self.fight.characters[event.who])
        self.tell(line, event.who, secret=effect.is_secret, private=not effect.is_apparent)

    def _refill(self, event: events.Changed) -> None:
        charges = self.fight.state[event.who].charges.get(event.key)
        source = charges.name if charges else self._label(event.key)
        line = facts.RefillLine(
            event="refilled", source=source, before=event.before, after=event.after
        )
        self.changed.add(self.fight.characters[event.who])
        self.tell(line, event.who, private=True)

    def log(self, change: Change, *, listed: bool = True, amends: Entry | None = None) -> Entry:
        hidden = Visibility.PRIVATE if self._owners else Visibility.SECRET
        entry = change.log(
            kinds.FIGHT,
            facts.FightFacts(lines=self.lines),
            visibility=Visibility.PUBLIC if self._is_public else hidden,
            owners=self._owners,
            listed=listed,
            amends=amends,
        )
        Mention.objects.bulk_create(Mention(entry=entry, character=each) for each in self.changed)
        return entry
