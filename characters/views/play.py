"""What happens to a sheet at the table: damage, awards and notes."""

from django.http import Http404, HttpRequest, HttpResponse

from characters.access import character_run_by
from characters.forms.play import AwardForm, GaugeForm, NoteForm
from characters.games import game_of
from characters.roster import roster
from characters.services import characters, growth, health
from characters.sheet import sheet_for
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.http import done, posted
from dedrel_site.refusals import refusals_on
from rules.dice import RandomDice


def gauge(request: HttpRequest, campaign: str, key: str, name: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    sheet = sheet_for(seat, character)
    shown = next((each for each in sheet.adjustable if each.key == name), None)
    if shown is None:
        raise Http404
    form = GaugeForm(posted(request))
    if form.is_valid():
        typed, sign = form.cleaned_data["amount"], form.cleaned_data["sign"]
        with refusals_on(form, "amount"):
            health.adjust_gauge(
                seat,
                action_key(request),
                character=character,
                gauge=name,
                typed=typed,
                sign=sign,
                dice=RandomDice(),
            )
            return done(request, character.get_absolute_url())
    context = {"form": form, "character": character, "gauge": shown, "sheet": sheet}
    return render_at(request, seat, "characters/gauge.html", context)


def note(request: HttpRequest, campaign: str, key: str, secret: bool = False) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        character = character_run_by(seat, key, "gm" if secret else "keep")
        sheet = sheet_for(seat, character)
        form = NoteForm(posted(request), initial={"text": sheet.gm_note if secret else sheet.note})
        if form.is_valid():
            if "text" in form.changes():
                text = form.cleaned_data["text"]
                characters.write_note(
                    seat, action_key(request), character=character, text=text, secret=secret
                )
            return done(request, character.get_absolute_url())
    context = {"form": form, "character": character, "secret": secret}
    return render_at(request, seat, "characters/note.html", context)


def award(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    if not game_of(seat.campaign).has_growth(seat.campaign):
        raise Http404
    everyone = roster(seat)
    one = everyone.named(request.GET.get("to"))
    chosen = [member.character for member in ([one] if one else everyone.present)]
    form = AwardForm(posted(request), [member.character for member in everyone.party], chosen)
    if form.is_valid():
        with refusals_on(form, "amount"):
            growth.award(seat, action_key(request), **form.cleaned_data)
            return done(request, seat.campaign.get_absolute_url())
    return render_at(request, seat, "characters/award.html", {"form": form})
