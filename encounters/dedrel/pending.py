"""An action with a roll or a save is an ordinary check, so rulings and undo need nothing new."""

from collections.abc import Sequence
from dataclasses import asdict

from characters.dedrel.models import Effect
from dedrel_site.campaigns.facts import GMS, Visibility, everyone_if
from dedrel_site.campaigns.models import Campaign, Entry
from dedrel_site.campaigns.writing import Change
from encounters.checks.facts import ActionFacts, Aim, PendingDamage, RiderFacts, SaveFacts
from encounters.checks.game import Play
from encounters.checks.plays import new_roll, seat_key_of
from encounters.checks.services import advance, begin, read_basis, record_dice, subject_named
from encounters.dedrel.facts import RollChoices, Thrown
from encounters.fights.game import Attempt
from encounters.fights.loading import LoadedFight
from encounters.models import Check, Roll
from rules import dedrel
from rules.dice import DiceSource, RandomDice


def log(change: Change, fight: LoadedFight, attempts: Sequence[Attempt], dice: DiceSource) -> Entry:
    acted, first = attempts[0]
    who, asked = fight.characters[acted.who], first.action.roll
    keys = dict.fromkeys(key for each in attempts for key in each.pending.targets)
    targets, facts = [fight.characters[key] for key in keys], _facts(fight, attempts[0])
    is_seen = any(each.is_public for each in [who, *targets])
    check = Check(visibility=Visibility.PUBLIC if is_seen else Visibility.SECRET)
    if len(attempts) > 1 or not asked:
        name = fight.title(who.key) if len(attempts) > 1 else who.name
        facts = facts.but(is_shared=True, actor=name, seat_key=seat_key_of(who))
        facts = facts.shown(actor=who.audience)
    if not asked:
        save = first.action.save
        check.is_called, check.difficulty, check.as_made = True, save.difficulty, {"waive": False}
        check.stakes = facts.but(on_rollers=True, save_avoids_damage=save.avoids_damage).stored()
        subject = subject_named(change, f"save-{save.stat}")
        advance(
            change,
            play := Play(check, [new_roll(check, subject, t) for t in targets]),
            RandomDice(),
        )
        return begin(change, play)
    check.method, check.difficulty = "attack" if asked.is_attack else "each", asked.dc
    check.is_hidden = asked.is_attack and any(each.is_npc for each in targets)
    check.as_made = {"waive": asked.waive_gates}
    play = Play(check, [_roll(change, fight, check, each) for each in attempts])
    made = [*zip(play.rolls, attempts, strict=True)]
    aims = [_aim(fight, roll, each, key) for roll, each in made for key in each.pending.targets]
    if len(targets) == 1:
        check.target = targets[0]
        facts = facts.but(target=targets[0].name).shown(target=targets[0].audience)
    if len(aims) == 1 and asked.is_attack:
        facts = _against_one(fight, facts, attempts[0], aims[0])
    check.stakes = facts.but(aims=aims if len(aims) > 1 else None).stored()
    for roll, (_acted, pending) in made:
        read_basis(change, play, roll)
        thrown = Thrown(mode=pending.check.mode, faces=pending.check.die.faces)
        thrown = thrown.but(misfire=pending.misfire or None)
        record_dice(change, play, roll, thrown, dice)
    return begin(change, play)


def _roll(change: Change, fight: LoadedFight, check: Check, attempt: Attempt) -> Roll:
    asked, who = attempt.pending.action.roll, fight.characters[attempt.acted.who]
    chosen = RollChoices.model_validate(asked.choices, from_attributes=True)
    choices = chosen.but(boosts=chosen.boosts or None).stored()
    subject = subject_named(change, f"skill-{asked.skill}")
    return new_roll(check, subject, who, choices=choices, is_waived=asked.waive_gates)


def _facts(fight: LoadedFight, attempt: Attempt) -> PendingDamage:
    acted, action, state = attempt.acted, attempt.pending.action, fight.state
    is_npc = state[acted.who].is_npc
    facts = PendingDamage(
        source=ActionFacts(action=action.name, weapon=action.weapon if action.is_attack else None),
        description=action.description or None,
        cost=acted.paid and fight.game.cost(state, acted.who, acted.paid).stored(),
        effects=[Effect.values_for(each) for each in action.effects] or None,
        inflicts=[each.name for each in action.effects] or None,
        notes=[*action.notes] or None,
    )
    if action.roll and (save := action.save):
        facts = facts.but(save=SaveFacts(name=dedrel.ATTRIBUTES[save.stat], **asdict(save)))
    # What an NPC's ability does may be a secret.
    facts = facts.shown(description=everyone_if(not is_npc), target=GMS)
    if healing := acted.action.healing:
        facts = facts.but(heals=True, formula=action.formula, kind=healing.kind or None)
        return facts.but(is_share=bool(healing.percent) and is_npc)
    if not (damage := action.damage):
        return facts
    types = dedrel.DAMAGE_TYPES
    riders = [
        RiderFacts(formula=r.formula, kind=r.kind, type=types.get(r.kind)) for r in action.riders
    ]
    return facts.but(
        formula=damage.formula,
        kind=damage.kind,
        type=types.get(damage.kind),
        piercing=damage.piercing,
        riders=riders or None,
        slays=[*damage.slays] or None,
        bypasses=[*damage.bypasses] or None,
    )


def _defences(fight: LoadedFight, attempt: Attempt, key: str) -> dict[str, dedrel.Defence | None]:
    state, pending = fight.state, attempt.pending
    known = state[key].without_secrets().defence(pending.action.roll, state.queue)
    return {"true": pending.defences[key], "known": known}


def _aim(fight: LoadedFight, roll: Roll, attempt: Attempt, key: str) -> Aim:
    target = fight.characters[key]
    aim = Aim(roll=roll.key, target=key, name=target.name, is_veiled=not target.is_public)
    if not attempt.pending.action.is_attack:
        return aim
    values = {name: each and each.value for name, each in _defences(fight, attempt, key).items()}
    return aim.but(defences=values)


def _against_one(
    fight: LoadedFight, facts: PendingDamage, attempt: Attempt, aim: Aim
) -> PendingDamage:
    kinds = {
        n: defence_kind(d, fight.campaign) for n, d in _defences(fight, attempt, aim.target).items()
    }
    return facts.but(defences=aim.defences, defence=kinds["known"], true_defence=kinds["true"])


def defence_kind(defence: dedrel.Defence | None, campaign: Campaign) -> str:
    """A core sheet has one defence, which stands for both Block and Dodge."""
    return (defence.kind if campaign.extended else "defence") if defence else "none"
