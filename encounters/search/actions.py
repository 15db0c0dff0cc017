"""What a seat can do, or go to, from anywhere at its table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.library.starter import may_take
from characters.sheets.access import may_create
from characters.sheets.games import game_of
from characters.sheets.history import in_both_languages
from characters.sheets.roster import Roster
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web.text import Text, local
from encounters.checks.game import game_checks
from encounters.search.results import Query, Rank, Result
from rules import Name


@dataclass(frozen=True)
class Action:
    """`way` is that of a `Result`. One that `is_usual` is offered before anything is typed."""

    label: Text
    icon: str
    url: str
    way: str = "dialog"
    keywords: Name | None = None
    is_usual: bool = False


# By game, what only its GMs can do.
GAME_ACTIONS: dict[str, Callable[[Campaign], Iterable[Action]]] = {}

# Other words for an action, by its route.
KEYWORDS = {
    "call": Name("roll, test", "бросок, заявка"),
    "rest": Name("sleep, short rest, long rest", "сон, привал, короткий отдых, длительный отдых"),
    "new_fight": Name("fight, combat, initiative", "бой, драка, инициатива, заготовка"),
    "strike": Name("HP, health, hurt, heal", "хиты, здоровье, ранить, вылечить"),
    "afflict": Name("condition", "состояние"),
    "new_npc": Name("monster, enemy", "монстр, враг"),
    "scene": Name("picture, backdrop", "картинка, фон"),
    "new_clock": Name("countdown, timer", "отсчёт, таймер"),
    "award": Name("experience, XP", "опыт"),
    "people": Name("players, invite, QR code", "игроки, пригласить, приглашение, QR-код"),
    "stashes": Name("loot, buy, sell", "добыча, купить, продать"),
    "screen_link": Name("TV, projector", "телевизор, проектор"),
    "look": Name("theme, colours, look", "тема, цвета, оформление"),
    "files": Name("download, archive, save my copy, offline", "скачать, архив, копия, офлайн"),
    "shortcuts": Name("hotkeys", "горячие клавиши"),
    "story": Name("recap", "пересказ, итоги"),
}


def action_at(
    campaign: Campaign, label: Text, icon: str, route: str, way: str = "dialog", usual: bool = False
) -> Action:
    return Action(label, icon, reverse(route, args=[campaign.key]), way, KEYWORDS.get(route), usual)


def _for_gms(campaign: Campaign) -> Iterator[Action]:
    yield action_at(campaign, _("Call for a check"), "megaphone", "call", usual=True)
    yield action_at(campaign, _("New encounter"), "swords", "new_fight", usual=True)
    yield action_at(campaign, _("New NPC"), "user-plus", "new_npc", usual=True)
    yield action_at(campaign, _("Scene"), "mountain", "scene", usual=True)
    yield action_at(campaign, _("Rest"), "flame-kindling", "rest", usual=True)
    yield action_at(campaign, _("New clock"), "chart-pie", "new_clock")
    yield action_at(campaign, _("Damage or healing"), "heart-crack", "strike")
    yield action_at(campaign, _("Effect"), "sparkles", "afflict")
    yield action_at(campaign, _("New loot, stash or shop"), "gem", "new_stash")
    if game_of(campaign).sheet.has_growth(campaign):
        yield action_at(campaign, _("Award"), "award", "award")
    if campaign.in_session:
        yield action_at(campaign, _("End the game session"), "square", "end_session", "post")
    else:
        url = reverse("start_session", args=[campaign.key, campaign.session + 1])
        yield Action(_("Start a game session"), "play", url, "post")
    yield from GAME_ACTIONS[campaign.system](campaign)
    yield action_at(campaign, _("Pictures"), "images", "pictures", "leaf")
    yield action_at(campaign, _("People and invite"), "users", "people", "link")
    yield action_at(campaign, _("Table screen"), "tv", "screen_link", "link")
    yield action_at(campaign, _("Mood and cover"), "palette", "look")
    yield Action(_("Library"), "book-marked", f"{campaign.get_absolute_url()}?library", "link")
    yield action_at(campaign, _("Skill list"), "list-checks", "skills", "link")
    yield action_at(campaign, _("Campaign settings"), "settings", "campaign_settings", "link")
    yield action_at(campaign, _("Import and export"), "folder-down", "files", "link")
    yield action_at(campaign, _("Import notes"), "upload", "import_notebook", "link")


def _for_players(campaign: Campaign) -> Iterator[Action]:
    yield action_at(campaign, _("People"), "users", "people", "link")
    yield action_at(campaign, _("My seat"), "armchair", "own_seat", "link")
    yield action_at(campaign, _("Export"), "folder-down", "files", "link")


def actions_of(seat: Seat) -> Iterator[Action]:
    campaign, is_player = seat.campaign, not seat.is_gm
    yield from _for_players(campaign) if is_player else _for_gms(campaign)
    yield action_at(campaign, _("New page"), "file-plus", "new_page", usual=True)
    yield action_at(campaign, _("Notebook"), "notebook-pen", "notebook", "leaf")
    yield action_at(campaign, _("Handouts"), "mail-open", "handouts", "leaf", is_player)
    yield action_at(campaign, _("The story so far"), "book-open-text", "story", "leaf", is_player)
    yield action_at(campaign, _("Stashes and shops"), "package-open", "stashes", usual=is_player)
    if may_create(seat):
        yield action_at(campaign, _("New character"), "user-plus", "new_character")
    if may_take(seat):
        yield action_at(campaign, _("Ready-made heroes"), "users", "heroes")
    yield action_at(campaign, _("History and statistics"), "history", "history", "link")
    yield action_at(campaign, _("Keyboard shortcuts"), "keyboard", "shortcuts")
    reference = f"{reverse('reference', args=[campaign.system])}?table={campaign.key}"
    yield Action(_("Rules and odds"), "book-open", reference, "link")
    yield Action(_("Account"), "circle-user", reverse("account"), "link")


def find_actions(seat: Seat, query: Query) -> Iterator[Result]:
    for each in actions_of(seat):
        if query.text:
            rank = query.rank(in_both_languages(each.label), each.keywords)
        else:
            rank = Rank.NAME if each.is_usual else None
        if rank is not None:
            yield Result(rank, each.way, str(each.label), each.url, each.icon)


def find_rolls(seat: Seat, query: Query) -> Iterator[Result]:
    """A GM calls for what is found, and everyone rolls it for their own characters."""
    campaign, game, own = seat.campaign, game_checks(seat.campaign), Roster(seat).owned()
    for key, subject in game.subjects(campaign).items():
        rank = query.rank(subject.name, game.keywords.get(key))
        # A stat is also known by its three letters.
        if subject.type == "stat" and query.text == subject.key.lower():
            rank = Rank.NAME
        if rank is None or subject.hidden:
            continue
        details = {"subject": subject}
        if seat.is_gm:
            url = reverse("call_for", args=[campaign.key, key])
            who = gettext("Call for a check")
            yield Result(rank, "roll", local(subject.name), url, "megaphone", who, details)
        for character in own:
            url = reverse("roll", args=[campaign.key, character.key, key])
            yield Result(rank, "roll", local(subject.name), url, "dices", character.name, details)
