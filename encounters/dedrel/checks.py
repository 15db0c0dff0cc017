from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet

from characters.dedrel.models import Basics
from characters.models import Character
from characters.models.skills import skill_list
from characters.sheets.access import characters_of
from characters.sheets.games import combatant_of, combatants_of, read
from characters.sheets.services.base import save_combatant
from dedrel_site.campaigns.facts import Json, Visibility
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.writing import Change
from encounters.checks.facts import Aim, Help, Subject
from encounters.checks.game import (
    GameChecks,
    Judgement,
    Perk,
    Play,
    Reroll,
    Tally,
    basis_of,
    pending_of,
    subject,
    subject_of,
)
from encounters.dedrel import results
from encounters.dedrel.facts import Basis, LuckSpent, Result, RollChoices, Thrown
from encounters.dedrel.reference import tables
from encounters.models import Check, Roll, Status, is_fighting
from rules import Refusal, dedrel
from rules.dice import DiceSource


class DedrelChecks(GameChecks):
    ladder = dedrel.LADDER
    sides = 10
    usual = ("perception", "stealth", "athletics", "insight", "persuasion")
    outcomes = tuple(dedrel.Outcome)
    failures = (dedrel.Outcome.FAILURE, dedrel.Outcome.FUMBLE)
    marks = ("explosions", "fumbles")

    def list_subjects(self, campaign: Campaign) -> list[Subject]:
        found = [
            subject("skill", s.key, s.name, s.is_hidden) for s in skill_list(campaign).values()
        ]
        if campaign.extended:
            found += [subject("save", key, name) for key, name in dedrel.ATTRIBUTES.items()]
        return found

    def vet(self, play: Play) -> None:
        method, dc = play.check.method, play.check.difficulty
        saves = [roll for roll in play.rolls if results.is_save(roll)]
        if saves and method != "each":
            raise Refusal("saves_are_plain")
        if method == "opposed" and len(play.rolls) != 2:
            raise Refusal("two_sides_needed")
        if method in ("majority", "joint") and dc is None:
            raise Refusal("no_dc")
        if dc is not None and results.has_opponent(play):
            raise Refusal("opponent_is_the_dc")
        if dc is not None and not (saves or results.is_attack(play)):
            dedrel.closed_gates(dedrel.Roller(), dc)

    def basis(self, check: Check, roll: Roll, *, secrets: bool = True) -> Basis:
        called, helper = () if roll.is_opponent else check.situational, roll.helper
        chosen = RollChoices.load(roll.choices)
        chosen = chosen if secrets or not chosen.boosts else chosen.without_secrets()
        choices = chosen.rule(called, helper and Help.load(helper))
        if roll.character is None:
            return results.basis_from(dedrel.Roller(roll.bare or 0, choices.modifiers), None)
        combatant, key = combatant_of(roll.character, secrets=secrets), subject_of(roll).key
        aims = _aims_of(check, roll)
        roller = combatant.roller(key, choices, aimed=any(aim.aimed for aim in aims))
        basis = results.basis_from(roller, combatant, combatant.is_unmodifiable(key, choices))
        # A target's defence has its secrets too. With several, the card shows the lowest.
        seen = [aim for aim in aims if not aim.is_veiled] or aims
        values = [aim.defences["true" if secrets else "known"] for aim in seen if aim.defences]
        numbers = [each for each in values if each is not None]
        return basis.but(defence=min(numbers) if numbers == values else None) if values else basis

    def hits(self, play: Play, roll: Roll, aim: Aim) -> bool:
        if roll.dice.get("misfire"):
            return False
        if not aim.defences:
            return super().hits(play, roll, aim)
        dc = results.own_dc(play, Basis.load(roll.basis).but(defence=aim.defences["true"]))
        return dedrel.attack_outcome(results.made(roll, dc=dc)) is dedrel.Outcome.SUCCESS

    def perks(self, roll: Roll) -> list[Perk]:
        assert roll.character
        own = combatant_of(roll.character).specializations_in(subject_of(roll).key)
        return [
            Perk(e.name, "specializations", e.key, RollChoices(specializations=[e.key]).stored())
            for e in own
        ]

    def best_choices(self, check: Check, roll: Roll) -> Json:
        if roll.character is None or results.is_save(roll):
            return {}
        if roll.is_unasked:
            applies = check.is_specialized
        elif check.difficulty is None or roll.is_waived:
            applies = False
        else:
            gates = dedrel.closed_gates(dedrel.Roller(), check.difficulty)
            applies = dedrel.Gate.SPECIALIZATION in gates
        perks = combatant_of(roll.character).specializations_in(subject_of(roll).key)
        return RollChoices(specializations=[each.key for each in perks[:1] if applies]).stored()

    def status_due(self, play: Play, roll: Roll) -> str:
        first = play.rolls[0]
        if play.check.method != "opposed" or roll is first:
            return Status.WAITING
        if first.status != Status.ROLLED:
            return Status.SPARED if first.status == Status.DROPPED else Status.LATER
        # Being spared a blind roll would tell the second roller of the fumble.
        may_know = play.check.visibility != Visibility.BLIND
        fumbled = results.made(first).fumbled
        return Status.SPARED if fumbled and may_know else Status.WAITING

    def admit(self, play: Play, roll: Roll, basis: Json) -> None:
        mode, roller, dc = _mode_of(play, roll), Basis.load(basis).roller, play.check.difficulty
        if mode is dedrel.Mode.TAKE10 and play.check.method == "opposed":
            raise Refusal("take10_opposed")
        if mode is dedrel.Mode.TAKE10:
            in_combat, calm = is_fighting(roll.character), play.check.is_calm
            dedrel.take10(roller, calm=calm, dc=dc, in_combat=in_combat, waive_gates=roll.is_waived)
        elif mode is not dedrel.Mode.SAVE and dc is not None and not results.is_attack(play):
            dedrel.check_odds(roller, dc=dc, waive_gates=roll.is_waived)

    def forecast(self, play: Play, roll: Roll, basis: Json) -> Result:
        self.admit(play, roll, basis)
        mode, read = _mode_of(play, roll), Basis.load(basis)
        roller = dedrel.take5(read.roller).roller if mode is dedrel.Mode.TAKE5 else read.roller
        dc = results.target_before(play, roll, read)
        return results.result_of(dedrel.Check(roller=roller, mode=mode, dc=dc), read)

    def may_take_10(self, check: Check, subject: Subject, character: Character) -> bool:
        """The gates aside, which hold for a roll as well."""
        if subject.type != "skill" or not check.is_calm:
            return False
        try:
            roller = combatant_of(character).roller(subject.key)
            return bool(dedrel.take10(roller, calm=True, in_combat=is_fighting(character)))
        except Refusal:
            return False

    def group_chance(self, play: Play, bases: list[Json]) -> str | None:
        rollers = [Basis.load(each).roller for each in bases]
        method, dc = play.check.method, play.check.difficulty
        if method == "opposed" and len(rollers) == 2:
            return str(dedrel.opposed_odds(*rollers))
        if dc is None or not rollers or method not in ("majority", "joint"):
            return None
        if method == "joint":
            return str(dedrel.joint_odds(rollers, dc=dc, waive_gates=True))
        gated = len(play.rolls) - len(rollers)
        return str(dedrel.majority_odds(rollers, dc=dc, waive_gates=True, gated=gated))

    def throw(self, play: Play, roll: Roll, dice: DiceSource) -> Thrown:
        mode, roller = _mode_of(play, roll), Basis.load(roll.basis).roller
        die = dedrel.check(roller, dice).die if mode in results.ROLLED else None
        return Thrown(mode=mode, faces=die.faces if die else ())

    def judge(self, play: Play, *, secrets: bool = True) -> Judgement:
        return results.judge(play, secrets=secrets)

    def rerolls(self, play: Play, roll: Roll) -> Iterator[Reroll]:
        thrown = Thrown.load(roll.dice)
        if thrown.mode is not dedrel.Mode.ROLL or thrown.misfire:
            return
        rivals = [each.character for each in play.rolls] if results.has_opponent(play) else []
        has_missed = results.is_attack(play) and roll.outcome in self.failures
        keys = [aim.target for aim in _aims_of(play.check, roll) if aim.target]
        aimed_at = characters_of(roll.character.campaign, keys) if keys and roll.character else {}
        for each in dict.fromkeys([roll.character, play.check.target, *aimed_at.values(), *rivals]):
            if each and not each.is_npc:
                # A secret trait must not show by the button going missing.
                locked = Basis.load(basis_of(roll, secrets=False)).unmodifiable
                is_of_use = each == roll.character or not has_missed
                is_open = is_of_use and not locked and all(by.key != each.key for by in thrown.luck)
                yield Reroll(
                    "luck", each, is_open, each.key, combatant_of(each).gauge("luck").value
                )

    def funds(self, characters: QuerySet[Character]) -> dict[str, int]:
        party = combatants_of([*characters.filter(is_npc=False)])
        return {key: each.gauge("luck").value for key, each in party.items()}

    def reroll(
        self, change: Change, play: Play, roll: Roll, way: Reroll, dice: DiceSource
    ) -> Thrown:
        old, thrown = combatant_of(way.by), Thrown.load(roll.dice)
        new, made = old.spend_luck(results.made(roll), dice, die=way.die, overrule=way.overrule)
        save_combatant(change, way.by, old, new, {})
        spent = LuckSpent(key=way.by.key, name=way.by.name, faces=thrown.faces, die=way.die)
        return thrown.but(faces=made.die.faces, luck=[*thrown.luck, spent])

    def help_from(self, roll: Roll, helper: Character) -> Help | None:
        if (asked := subject_of(roll)).type != "skill":
            return None
        combatant, helped = combatant_of(helper), roll.character.key if roll.character else ""
        rank, bonus = combatant.skill_ranks[asked.key], dedrel.help_bonus(combatant.active)
        modifier = dedrel.help_from(helper.key, rank, to=helped, bonus=bonus)
        if is_fighting(helper, roll.character):
            raise Refusal("help_in_combat")
        name = helper.name if helper.is_public else ""
        return Help(key=helper.key, name=name, value=modifier.value)

    def start_session(self, change: Change) -> None:
        spent = Basics.objects.filter(character__campaign=change.campaign, luck__isnull=False)
        for character in change.campaign.characters.filter(
            pk__in=spent.values("character"), is_npc=False
        ):
            sheet: Any = read(character)
            change.update(sheet.basics, luck=sheet.derived.luck_points)

    def tally(self, result: Json) -> Tally:
        # A reroll keeps the dice before the one chosen, and they were thrown only once.
        faces = [face for each in result["luck"] for face in each["faces"][each["die"] :]]
        faces += result["faces"]
        seen = {"explosions": result["exploded"], "fumbles": result["outcome"] == "fumble"}
        marks = [mark for mark in self.marks if seen[mark]]
        return Tally(faces, result["outcome"] and result["outcome"] == "success", marks)

    def reference(self) -> dict[str, Any]:
        rows = [
            (
                bonus,
                [
                    dedrel.odds_against(dedrel.Roller(bonus), target=dc).success
                    for dc in dedrel.LADDER
                ],
            )
            for bonus in range(-5, 15)
        ]
        ladder = {dc: asdict(name) for dc, name in dedrel.LADDER.items()}
        return {"ladder": ladder, "rows": rows, "conditions": dedrel.CONDITIONS} | tables()


def _aims_of(check: Check, roll: Roll) -> list[Aim]:
    if (pending := pending_of(check)) is None:
        return []
    lone = Aim(roll=roll.key, target="", aimed=pending.aimed, defences=pending.defences)
    return [aim for aim in pending.aims or [lone] if aim.roll == roll.key]


def _mode_of(play: Play, roll: Roll) -> dedrel.Mode:
    method = play.check.method
    if results.is_save(roll):
        return dedrel.Mode.SAVE
    if method == "take5" or (method == "passive" and roll is not play.rolls[-1]):
        return dedrel.Mode.TAKE5
    return dedrel.Mode.TAKE10 if RollChoices.load(roll.choices).take10 else dedrel.Mode.ROLL
