"""The sections that play adds to a campaign's archive."""

from dedrel_site.campaigns.models import Seat
from dedrel_site.files.archives.sections import Section, register, through
from encounters.checks.prompts import prompts_for
from encounters.fights import tracker
from encounters.models import Check, Fight, GameSession, Refresh, Roll, copies_made


def _read_play(seat: Seat) -> object:
    running = tracker.tracker_for(seat)
    return (
        running and running.up_next,
        tracker.plans(seat),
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
