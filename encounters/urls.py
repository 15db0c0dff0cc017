from django.urls import include, path

from dedrel_site.campaigns.models import System
from encounters.checks.views import calls, rolls
from encounters.demo import views as demo
from encounters.fights.views import tracker, vitals
from encounters.history import views as history
from encounters.sessions import views as sessions
from encounters.table import reference, screen
from encounters.table import views as table

check = [
    path("", calls.manage, name="manage_check"),
    path("rule/<slug:ruling>/", calls.rule, name="rule"),
    path("stakes/", vitals.settle_pending, name="stakes"),
    path("<slug:roll>/", rolls.answer, name="answer"),
    path("<slug:roll>/help/<slug:helper>/", rolls.offer_help, name="offer_help"),
    path("<slug:roll>/<slug:kind>/<slug:by>/", rolls.reroll, name="reroll"),
]

fight = [
    path("fight/", tracker.panel, name="fight"),
    path("fight/on/<slug:way>/", tracker.go_on, name="go_on"),
    path("fight/initiative/", tracker.initiative, name="roll_for_the_rest"),
    path("fight/initiative/<slug:key>/", tracker.initiative, name="initiative"),
    path("encounters/new/", tracker.new, name="new_fight"),
    path("encounters/<slug:fight>/add/", tracker.reinforce, name="reinforce"),
    path("encounters/<slug:fight>/start/", tracker.start, name="start_fight"),
    path("encounters/<slug:fight>/end/", tracker.end, name="end_fight"),
    path("encounters/<slug:fight>/<slug:key>/<slug:order>/", tracker.order, name="order"),
    path("damage/", vitals.strike, name="strike"),
    path("effect/", vitals.afflict, name="afflict"),
    path("heal/<slug:key>/", vitals.heal, name="heal"),
    path("rest/", vitals.rest, name="rest"),
    path("screen/", screen.link, name="screen_link"),
]

at_table = [
    path("", table.table, name="table"),
    path("party/", table.panel, {"name": "party"}, name="party"),
    path("stage/", table.panel, {"name": "stage"}, name="stage"),
    path("shortcuts/", table.shortcuts, name="shortcuts"),
    path("command/", table.command, name="command"),
    path("roll/<slug:key>/<slug:subject>/", rolls.roll, name="roll"),
    path("repeat/", table.repeat, name="repeat"),
    path("call/", calls.call, name="call"),
    path("prompts/", calls.prompts, name="prompts"),
    path("sessions/<int:number>/", sessions.recap, name="recap"),
    path("sessions/<int:number>/start/", sessions.start_session, name="start_session"),
    path("sessions/menu/", sessions.session_menu, name="session_menu"),
    path("sessions/end/", sessions.end_session, name="end_session"),
    path("history/", history.rolls, name="history"),
    path("history/<slug:key>/", history.entry, name="entry"),
    path("export/digest/", sessions.digest, name="digest"),
    path("statistics/", history.figures, name="statistics"),
]

of_games = [path("", include(f"encounters.{game}.urls")) for game in System.values]
urlpatterns = [
    path("c/<slug:campaign>/", include([*at_table, *fight, *of_games])),
    path("screen/<slug:token>/", screen.screen, name="screen"),
    path("screen/<slug:token>/stream/", screen.stream, name="screen_stream"),
    path("c/<slug:campaign>/checks/<slug:key>/", include(check)),
    path("rules/<slug:system>/", reference.page, {"name": "reference"}, name="reference"),
    path("rules/<slug:system>/odds/", reference.page, {"name": "odds"}, name="odds"),
    path("demo/<slug:token>/", demo.enter, name="demo"),
]
