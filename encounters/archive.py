"""The sections that play adds to a campaign's archive."""

from dedrel_site.campaigns.models import Seat
from dedrel_site.files.archives.sections import UPGRADES, Section, register, through
from encounters.checks.prompts import prompts_for
from encounters.fights.tracker import Tracker
from encounters.models import Check, Clock, Fight, GameSession, Plan, Refresh, Roll, Unread
from encounters.plans import earlier
from encounters.plans.outline import shelf


def _read_play(seat: Seat) -> object:
    return (
        Tracker(seat.campaign).contents(seat),
        [(each.summary, each.parts) for each in shelf(seat).outlines],
        prompts_for(seat),
    )


def register_own() -> None:
    UPGRADES.append(earlier.upgrade)
    register(
        Section("checks", Check, through("entry__campaign")),
        Section("rolls", Roll, through("of__entry__campaign")),
        Section("game_sessions", GameSession, through("campaign")),
        Section("fights", Fight, through("campaign")),
        Section("plans", Plan, through("campaign")),
        Section("refreshes", Refresh, through("character__campaign")),
        Section("clocks", Clock, through("campaign")),
        Section("unread", Unread, through("seat__campaign")),
        trial=_read_play,
    )
