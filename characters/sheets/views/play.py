"""What happens to a sheet at the table: damage, awards and notes."""

from django.http import Http404, HttpRequest, HttpResponse

from characters.sheets.access import character_run_by
from characters.sheets.forms import GaugeForm, NoteForm
from characters.sheets.games import sheet_for
from characters.sheets.services import characters, health
from dedrel_site.campaigns.access import action_key, editing, render_at, seat_at
from dedrel_site.web.http import done, posted
from dedrel_site.web.refusals import refusals_on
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
    return render_at(request, seat, "characters/sheets/gauge.html", context)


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
    return render_at(request, seat, "characters/sheets/note.html", context)
