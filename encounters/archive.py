"""The sections that play adds to a campaign's archive."""

from dedrel_site.campaigns.models import Seat
from dedrel_site.files.archives.sections import Section, register, through
from encounters.checks.prompts import prompts_for
from encounters.fights.plans import plans
from encounters.fights.tracker import Tracker
from encounters.models import Check, Fight, GameSession, Refresh, Roll, copies_made


def _read_play(seat: Seat) -> object:
    return (
        Tracker(seat.campaign).contents(seat),
        plans(seat),
        copies_made(seat.campaign),
        prompts_for(seat),
    )


def register_own() -> None:
    register(
        Section("checks", Check, through("entry__campaign")),
        Section("rolls", Roll, through("of__entry__campaign")),
        Section("game_sessions", GameSession, through("campaign")),
        Section("fights", Fight, through("campaign")),
        Section("refreshes", Refresh, through("character__campaign")),
        trial=_read_play,
    )
