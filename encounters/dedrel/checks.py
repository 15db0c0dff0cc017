from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from django.db.models import QuerySet

from characters.dedrel.models import Basics
from characters.dedrel.sheet import DedrelSheet
from characters.models import Character
from characters.models.skills import skill_list
from characters.sheets.games import fetch_sheets, read
from dedrel_site.campaigns.models import Campaign
from dedrel_site.campaigns.visibility import Visibility
from dedrel_site.campaigns.writing import Change
from encounters.checks.game import Facts, GameChecks, Judgement, Play, Reroll, Tally, subject
from encounters.dedrel import sums, verdicts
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

    def subjects(self, campaign: Campaign) -> dict[str, Facts]:
        skills = skill_list(campaign).values()
        found = [subject("skill", each.key, each.name, hidden=each.is_hidden) for each in skills]
        if campaign.extended:
            found += [subject("save", key, name) for key, name in dedrel.ATTRIBUTES.items()]
        return dict(found)

    def vet(self, play: Play) -> None:
        method, dc = play.check.method, play.check.difficulty
        saves = [roll for roll in play.rolls if sums.is_save(roll)]
        if saves and method != "each":
            raise Refusal("saves_are_plain")
        if method == "opposed" and len(play.rolls) != 2:
            raise Refusal("two_sides_needed")
        if method in ("majority", "joint") and dc is None:
            raise Refusal("no_dc")
        if dc is not None and verdicts.has_opponent(play):
            raise Refusal("opponent_is_the_dc")
        if dc is not None and not (saves or verdicts.is_attack(play)):
            dedrel.closed_gates(dedrel.Roller(), dc)

    def basis(self, check: Check, roll: Roll, sheet: DedrelSheet | None) -> Facts:
        return sums.basis(check, roll, sheet)

    def best_choices(self, check: Check, roll: Roll, sheet: DedrelSheet | None) -> Facts:
        line = sheet.skills.get(roll.subject["key"]) if sheet and not sums.is_save(roll) else None
        if not line:
            return {}
        if roll.is_unasked:
            applies = check.is_specialized
        elif check.difficulty is None or roll.is_waived:
            applies = False
        else:
            gates = dedrel.closed_gates(dedrel.Roller(), check.difficulty)
            applies = dedrel.Gate.SPECIALIZATION in gates
        return {"specializations": [each.key for each in line.specializations[:1] if applies]}

    def status_due(self, play: Play, roll: Roll) -> str:
        first = play.rolls[0]
        if play.check.method != "opposed" or roll is first:
            return Status.WAITING
        if first.status != Status.ROLLED:
            return Status.SPARED if first.status == Status.DROPPED else Status.LATER
        # Being spared a blind roll would tell the second roller of the fumble.
        may_know = play.check.visibility != Visibility.BLIND
        fumbled = sums.made(first, first.basis).fumbled
        return Status.SPARED if fumbled and may_know else Status.WAITING

    def forecast(self, play: Play, roll: Roll, basis: Facts) -> Facts:
        mode, roller, dc = sums.mode_of(play, roll), sums.roller(basis), play.check.difficulty
        if mode is dedrel.Mode.TAKE10 and play.check.method == "opposed":
            raise Refusal("take10_opposed")
        if mode is dedrel.Mode.TAKE10:
            in_combat, calm = is_fighting(roll.character), play.check.is_calm
            dedrel.take10(roller, calm=calm, dc=dc, in_combat=in_combat, waive_gates=roll.is_waived)
        elif mode is not dedrel.Mode.SAVE and dc is not None and not verdicts.is_attack(play):
            dedrel.check_odds(roller, dc=dc, waive_gates=roll.is_waived)
        if mode is dedrel.Mode.TAKE5:
            roller = dedrel.take5(roller).roller
        unmade = dedrel.Check(
            roller=roller, mode=mode, dc=verdicts.target_before(play, roll, basis)
        )
        facts = sums.sum_facts(unmade, basis)
        return facts | ({} if mode in sums.ROLLED else {"total": unmade.total})

    def may_take_10(self, check: Check, subject: Facts, sheet: DedrelSheet) -> bool:
        return sums.may_take_10(check, subject, sheet)

    def group_chance(self, play: Play, bases: dict[str, Facts]) -> str | None:
        return verdicts.group_chance(play, bases)

    def throw(self, play: Play, roll: Roll, dice: DiceSource) -> Facts:
        mode = sums.mode_of(play, roll)
        die = dedrel.check(sums.roller(roll.basis), dice).die if mode in sums.ROLLED else None
        return {"mode": mode, "faces": list(die.faces) if die else []}

    def judge(self, play: Play, bases: dict[str, Facts]) -> Judgement:
        return verdicts.judge(play, bases)

    def rerolls(self, play: Play, roll: Roll) -> Iterator[Reroll]:
        made = sums.made(roll, roll.basis)
        if made.mode is not dedrel.Mode.ROLL:
            return
        rivals = [each.character for each in play.rolls] if verdicts.has_opponent(play) else []
        has_missed = verdicts.is_attack(play) and roll.outcome in self.failures
        for each in dict.fromkeys([roll.character, play.check.target, *rivals]):
            if each and not each.is_npc:
                # A secret trait must not show by the button going missing.
                locked = (roll.known_basis or roll.basis)["unmodifiable"]
                is_of_use = each == roll.character or not has_missed
                is_open = is_of_use and not locked and each.key not in made.luck_spent_by
                yield Reroll("luck", each, is_open, each.key, _luck_of(each))

    def funds(self, characters: QuerySet[Character]) -> dict[str, int]:
        party = list(characters.filter(is_npc=False))
        fetch_sheets(party)
        return {each.key: _luck_of(each) for each in party}

    def reroll(
        self,
        change: Change,
        play: Play,
        roll: Roll,
        way: Reroll,
        dice: DiceSource,
        *,
        die: int,
        overrule: bool,
    ) -> Facts:
        sheet, before = read(way.by), sums.made(roll, roll.basis)
        points = int(sheet.gauge_values.get("luck", 0))
        allowed = replace(before, unmodifiable=False, luck_spent_by=()) if overrule else before
        after = dedrel.spend_luck(
            allowed, dice, points=max(points, overrule), die=die, by=way.by.key
        )
        change.update(sheet.basics, luck=after.points_left)
        assert after.check.die
        spent = {"key": way.by.key, "name": way.by.name, "faces": roll.dice["faces"], "die": die}
        return {
            **roll.dice,
            "faces": list(after.check.die.faces),
            "luck": [*roll.dice.get("luck", []), spent],
        }

    def help_from(self, roll: Roll, sheet: DedrelSheet) -> Facts | None:
        if roll.subject["type"] != "skill":
            return None
        helper, rank = sheet.character, sheet.skill_ranks.get(roll.subject["key"], 0)
        helped = roll.character.key if roll.character else ""
        modifier = dedrel.help_from(
            helper.key, rank, to=helped, bonus=dedrel.help_bonus(sheet.active)
        )
        if is_fighting(helper, roll.character):
            raise Refusal("help_in_combat")
        return {
            "key": helper.key,
            "name": helper.name if helper.is_public else "",
            "value": modifier.value,
        }

    def start_session(self, change: Change) -> None:
        spent = Basics.objects.filter(character__campaign=change.campaign, luck__isnull=False)
        for character in change.campaign.characters.filter(
            pk__in=spent.values("character"), is_npc=False
        ):
            sheet: Any = read(character)
            change.update(sheet.basics, luck=sheet.derived.luck_points)

    def tally(self, result: Facts) -> Tally:
        # A reroll keeps the dice before the one chosen, and they were thrown only once.
        faces = [face for each in result["luck"] for face in each["faces"][each["die"] :]]
        faces += result["faces"]
        marks = ["explosions"] * result["exploded"] + ["fumbles"] * (result["outcome"] == "fumble")
        return Tally(faces, result["outcome"] and result["outcome"] == "success", marks)

    def reference(self) -> Facts:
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
        return {"ladder": ladder, "rows": rows, "conditions": dedrel.CONDITIONS}


def _luck_of(character: Character) -> int:
    """From one row if it is there, since every roll asks. Only a draft's follows its maximum."""
    sheet = DedrelSheet(character, secrets=True)
    return sheet.derived.luck_points if sheet.basics.luck is None else sheet.basics.luck
