from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters import kinds
from encounters.checks.game import game_checks
from encounters.kinds import MomentFacts
from encounters.models import GameSession
from rules import Refusal


@action
def start_session(change: Change, *, number: int) -> Entry:
    """`number` is the one on the button, so that two GMs cannot start two sessions."""
    change.require_gm()
    campaign, now = change.campaign, change.revision
    if number != campaign.session + 1:
        raise Refusal("session_moved_on")
    change.create(GameSession(campaign=campaign, number=number, first_number=now))
    change.update(campaign, session=number, in_session=True, session_start=now, closed_before=now)
    game_checks(campaign).start_session(change)
    return change.log(kinds.MOMENT, MomentFacts(event="session_start", number=number))


@action
def end_session(change: Change) -> Entry:
    change.require_gm()
    if not change.campaign.in_session:
        raise Refusal("session_moved_on")
    change.update(change.campaign, in_session=False, closed_before=change.revision)
    return change.log(
        kinds.MOMENT, MomentFacts(event="session_end", number=change.campaign.session)
    )
