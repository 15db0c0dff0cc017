from collections.abc import Collection, Sequence

from characters.models import Character
from characters.sheets.games import read
from characters.sheets.history import as_fact
from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.checks.services.running import close_rolls_of
from encounters.fights.game import game_fights
from encounters.fights.report import Report, named
from encounters.fights.rests import outlook
from encounters.fights.services import vitals
from encounters.models import is_fighting
from rules import Refusal


@action
def take_rest(
    change: Change,
    *,
    characters: Sequence[Character],
    rest: str,
    regenerating: Collection[str] = (),
) -> Entry:
    """`regenerating` are the keys of those who spend what charges they have left on healing."""
    characters, report = [current(change, each, "gm") for each in characters], Report()
    if is_fighting(*characters):
        raise Refusal("no_rest_in_a_fight")
    secret = not any(each.is_public for each in characters)
    report.tell("rest", rest=rest, characters=[named(each) for each in characters], secret=secret)
    for character in characters:
        if character.key in regenerating:
            _regenerate(change, report, character, rest)
        due = outlook(read(character), rest)
        for refill in due.refills:
            change.update(refill.row, **refill.values)
            report.changed.add(character)
            numbers = {"before": as_fact(refill.before), "after": as_fact(refill.after)}
            report.tell("refilled", character, private=True, source=refill.label, **numbers)
        vitals.end_effects(change, report, character, due.ending)
        if game_fights(change.campaign).rest_returns_rerolls(change.campaign):
            close_rolls_of(change, character)
    return report.log(change)


def _regenerate(change: Change, report: Report, character: Character, rest: str) -> None:
    if offer := outlook(read(character), rest).regeneration:
        remedy, uses, amount = offer
        assert remedy.part
        change.update(remedy.part, charges=(remedy.left or 0) - uses)
        vitals.heal(
            change, report, character, amount, is_share=True, source=remedy.label, uses=uses
        )
