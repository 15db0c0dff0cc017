from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import pages
from dedrel_site.notebook.kinds import log_quietly
from dedrel_site.notebook.models import Page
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


def _session(change: Change, number: int) -> GameSession:
    change.require_gm()
    if session := change.campaign.game_sessions.filter(number=number).first():
        return session
    raise Refusal("session_moved_on")


@action
def name_session(change: Change, *, number: int, name: str) -> Entry:
    change.overwrite(_session(change, number), name=name)
    return log_quietly(change, "session_named")


@action
def begin_recap(change: Change, *, number: int, title: str, folder: str, draft: str) -> Entry:
    """It is the GMs' until they share it."""
    session = _session(change, number)
    if session.recap is None or session.recap.is_deleted:
        pages.require_room(change.seat)
        page = pages.store(
            change, Page(campaign=change.campaign, title=title, folder=folder), draft
        )
        change.overwrite(session, recap=page)
    assert session.recap
    return log_quietly(change, "created", session.recap.key)
