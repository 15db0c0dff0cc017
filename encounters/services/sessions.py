from characters.models import Character
from dedrel_site.campaigns.gate import Change, action
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.visibility import veil
from encounters import kinds
from encounters.models import GameSession, Refresh
from encounters.referee import referee_of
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
    referee_of(campaign.system).start_session(change)
    return change.log(kinds.MOMENT, {"event": "session_start", "number": number})


@action
def end_session(change: Change) -> Entry:
    change.require_gm()
    if not change.campaign.in_session:
        raise Refusal("session_moved_on")
    change.update(change.campaign, in_session=False, closed_before=change.revision)
    return change.log(kinds.MOMENT, {"event": "session_end", "number": change.campaign.session})


def suggest_session(change: Change) -> None:
    """For a roll: outside a game session, the GM's pages then offer to start one."""
    if not change.campaign.in_session:
        change.signal(veil("prompts"))


def close_rolls_of(change: Change, character: Character) -> None:
    """Rerolls that have just come back are not for the character's earlier rolls."""
    if earlier := Refresh.objects.filter(character=character).first():
        change.update(earlier, closed_before=change.revision)
    else:
        change.create(Refresh(character=character, closed_before=change.revision))
