"""Chat, whispers, and the GM speaking as an NPC."""

from collections.abc import Collection

from characters.sheets.access import known_characters
from characters.sheets.roster import Roster
from dedrel_site.campaigns.facts import Visibility
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook.kinds import log_quietly
from dedrel_site.web.emblems import face_of
from encounters import kinds
from encounters.kinds import ChatFacts, SpeakerFacts
from encounters.models import Unread
from encounters.table.names import leading_names
from rules import Refusal

MAX_CHAT = 4000
# As a recipient, all the GMs.
GM = "gm"
_GM_NAMES = ("gm", "dm", "гм", "дм", "мастер", "мастеру", "ведущий", "ведущему")


def recipients_in(seat: Seat, text: str) -> tuple[list[str], str]:
    """A player is named as at the table, or by their character."""
    seats = seat.campaign.active_seats().values()
    known = [(name, GM) for name in _GM_NAMES]
    known += [(each.name, GM if each.is_gm else each.key) for each in seats]
    played = known_characters(seat).filter(
        seat__is_active=True, seat__is_gm=False, is_archived=False
    )
    known += played.values_list("name", "seat__key")
    _require_players(seat, text, known)
    return _named(text, known)


def _require_players(seat: Seat, text: str, known: list[tuple[str, str]]) -> None:
    """Refuse a whisper to a hero whom no player would hear it for."""
    heroes = known_characters(seat).filter(is_npc=False, is_archived=False)
    unplayed = dict(
        heroes.exclude(seat__is_active=True, seat__is_gm=False).values_list("key", "name")
    )
    try:
        named, _rest = _named(text, [*known, *((name, key) for key, name in unplayed.items())])
    except Refusal:
        # Such a hero must not make a player's name ambiguous.
        return
    for key in named:
        if key in unplayed:
            raise Refusal("hero_has_no_player", name=unplayed[key])


def _named(text: str, known: list[tuple[str, str]]) -> tuple[list[str], str]:
    several, rest = leading_names(text, known)
    # Without the colon, "Ann, Bo is lying" would go to Bo as well.
    is_list = text.removesuffix(rest).rstrip().endswith(":")
    return (several, rest) if is_list else leading_names(text, known, most=1)


def speaker_in(seat: Seat, text: str) -> tuple[str, str]:
    if not seat.is_gm:
        raise Refusal("gm_only")
    npcs = [(each.name, each.key) for each in Roster(seat).listed("npcs")]
    keys, rest = leading_names(text, npcs, most=1)
    return keys[0], rest


@action
def say(change: Change, *, text: str, to: Collection[str] = (), speaker: str = "") -> Entry:
    """With keys of seats in `to`, or `GM`, it is a whisper. `speaker` is an NPC's key."""
    if len(text) > MAX_CHAT:
        raise Refusal("chat_too_long", limit=MAX_CHAT)
    if not text.strip():
        raise Refusal("nothing_to_say")
    facts = ChatFacts(text=text, speaker=_speaker(change, speaker) if speaker else None)
    return _whisper(change, facts, {*to}) if to else change.log(kinds.CHAT, facts)


def _speaker(change: Change, key: str) -> SpeakerFacts:
    change.require_gm()
    npc = known_characters(change.seat).filter(key=key).first()
    if npc is None:
        raise Refusal("not_your_character")
    # A hidden NPC's few words about itself may be a secret, so they suggest no emblem.
    face = npc.face if npc.is_public else face_of(npc.name, "", npc.emblem)
    portrait = npc.portrait.key if npc.portrait else None
    return SpeakerFacts(name=npc.name, portrait=portrait, emblem=face.emblem)


def _whisper(change: Change, facts: ChatFacts, to: set[str]) -> Entry:
    if not change.seat.is_gm and to != {GM}:
        raise Refusal("whisper_to_the_gm")
    seats = change.campaign.active_seats().values()
    players = [each for each in seats if each.key in to]
    if len(players) < len(to - {GM}):
        raise Refusal("seat_gone")
    facts = facts.but(to=[each.name for each in players])
    entry = change.log(
        kinds.WHISPER, facts, visibility=Visibility.PRIVATE, owners=[change.seat, *players]
    )
    for seat in seats:
        if seat != change.seat and (seat in players or (seat.is_gm and GM in to)):
            change.overwrite(Unread(seat=seat, entry=entry))
    return entry


@action
def mark_read(change: Change, *, keys: Collection[str]) -> Entry | None:
    unread = [*change.seat.unread.filter(entry__key__in=keys)]
    for each in unread:
        change.erase(each)
    return log_quietly(change, "whispers_read") if unread else None
