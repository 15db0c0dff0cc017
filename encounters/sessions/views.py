from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from characters.sheets.games import read
from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.jobs import heavy
from dedrel_site.notebook import markup
from dedrel_site.notebook.kinds import page_key
from dedrel_site.notebook.rendering import PageRenderer
from dedrel_site.notebook.views.pages import open_page
from dedrel_site.web.downloads import download
from dedrel_site.web.forms import LineField
from dedrel_site.web.http import done, posted
from dedrel_site.web.markdown import markdown
from encounters.models import GameSession
from encounters.sessions import services
from encounters.sessions.drafts import draft_of
from encounters.sessions.recaps import recap_of

SESSIONS_A_PAGE = 10


@require_POST
def start_session(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.start_session(seat, action_key(request), number=number)
    return done(request, seat.campaign)


@require_POST
def end_session(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.end_session(seat, action_key(request))
    return done(request, seat.campaign)


def session_menu(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(
        request, gm_seat_at(request, campaign), "encounters/sessions/session_buttons.html"
    )


@heavy()
def recap(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = seat_at(request, campaign)
    session = _session(seat, number)
    context = recap_of(seat, session) | {"written": _written(seat, session)}
    return render_at(request, seat, "encounters/sessions/recap.html", context)


def _session(seat: Seat, number: int) -> GameSession:
    return get_object_or_404(seat.campaign.game_sessions, number=min(number, 2**31))


def _written(seat: Seat, session: GameSession) -> PageRenderer | None:
    page = session.recap
    is_read = page and not page.is_deleted and page.is_read_by(seat)
    return PageRenderer(seat, page, is_copy=True) if page and is_read else None


def story(request: HttpRequest, campaign: str) -> HttpResponse:
    """It opens at the latest sessions."""
    seat = seat_at(request, campaign)
    sessions = Paginator(seat.campaign.game_sessions.select_related("recap"), SESSIONS_A_PAGE)
    part = sessions.get_page(request.GET.get("part", sessions.num_pages))
    context = {"part": part, "sessions": [(each, _written(seat, each)) for each in part]}
    return render_at(request, seat, "encounters/sessions/story.html", context)


class NameForm(forms.Form):
    name = LineField(
        label=pgettext_lazy("of a thing", "Name"),
        max_length=80,
        required=False,
        widget=forms.TextInput({"autofocus": True}),
    )


def name_session(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    session = _session(seat, number)
    form = NameForm(posted(request), initial={"name": session.name})
    if form.is_valid():
        services.name_session(seat, action_key(request), number=number, **form.cleaned_data)
        return done(request, reverse("story", args=[campaign]))
    return render_at(
        request, seat, "encounters/sessions/name.html", {"form": form, "session": session}
    )


@heavy()
@require_POST
def write_recap(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    place = {
        "title": _("Game session %(number)s") % {"number": number},
        "folder": _("The story so far"),
    }
    draft = draft_of(_session(seat, number))
    entry = services.begin_recap(seat, action_key(request), number=number, draft=draft, **place)
    return open_page(request, reverse("edit_page", args=[campaign, page_key(entry)]))


@heavy()
def digest(request: HttpRequest, campaign: str) -> HttpResponseBase:
    """It is made to be passed around, so it has nothing secret or private, whoever saves it."""
    seat = seat_at(request, campaign)
    sheets = [read(m.character, secrets=False) for m in Roster(seat).party if m.sheet]
    session = seat.campaign.game_sessions.last()
    recap = recap_of(Seat.onlooker(seat.campaign), session) if session else {}
    context = {"campaign": seat.campaign, "sheets": sheets, **recap}
    if session and (page := session.recap) and page.is_read_by(Seat.onlooker(seat.campaign)):
        context["written"] = markdown(markup.prose(markup.readable(page.text)))
    return download(
        seat.campaign.name, "html", [render_to_string("encounters/sessions/digest.html", context)]
    )
