from django.urls import include, path

from dedrel_site.campaigns.models import System
from encounters.checks import views as checks
from encounters.clocks import views as clocks
from encounters.demo import links
from encounters.fights import views as fights
from encounters.history import views as history
from encounters.offline import views as offline
from encounters.plans import views as plans
from encounters.search import views as search
from encounters.sessions import views as sessions
from encounters.table import screen, whispers
from encounters.table import views as table

check = [
    path("", checks.manage, name="manage_check"),
    path("rule/<slug:ruling>/", checks.rule, name="rule"),
    path("stakes/", fights.settle_pending, name="stakes"),
    path("<slug:roll>/", checks.answer, name="answer"),
    path("<slug:roll>/help/<slug:helper>/", checks.offer_help, name="offer_help"),
    path("<slug:roll>/<slug:kind>/<slug:by>/", checks.reroll, name="reroll"),
]

fight = [
    path("fight/", fights.panel, name="fight"),
    path("fight/actors/", fights.actors, name="actors"),
    path("fight/plans/", plans.panel, name="plans"),
    path("fight/on/<slug:way>/", fights.go_on, name="go_on"),
    path("fight/initiative/", fights.initiative, name="roll_for_the_rest"),
    path("fight/initiative/<slug:key>/", fights.initiative, name="initiative"),
    path("fight/initiative/<slug:key>/set/", fights.set_initiative, name="set_initiative"),
    path("encounters/<slug:key>/notes/", plans.describe, name="describe_plan"),
    path("encounters/<slug:plan>/loot/", plans.loot, name="plan_loot"),
    path("encounters/new/", plans.new, name="new_fight"),
    path("encounters/<slug:fight>/add/", plans.add, name="reinforce"),
    path("encounters/<slug:fight>/start/", plans.start, name="start_fight"),
    path("encounters/<slug:fight>/end/", plans.discard, name="end_fight"),
    path("encounters/<slug:fight>/<slug:key>/<slug:order>/", plans.order, name="order"),
    path("damage/", fights.strike, name="strike"),
    path("effect/", fights.afflict, name="afflict"),
    path("heal/<slug:key>/", fights.heal, name="heal"),
    path("rest/", fights.rest, name="rest"),
    path("screen/", screen.link, name="screen_link"),
]

at_table = [
    path("", table.table, name="table"),
    path("party/", table.panel, {"name": "party"}, name="party"),
    path("stage/", table.panel, {"name": "stage"}, name="stage"),
    path("shortcuts/", table.shortcuts, name="shortcuts"),
    path("command/", table.command, name="command"),
    path("head/", table.head, name="table_head"),
    path("play/", table.play, name="play"),
    path("talk/", whispers.options, name="talk_options"),
    path("talk/unread/", whispers.unread, name="unread"),
    path("talk/<slug:key>/speaker/", whispers.speaker, name="speaker"),
    path("roll/<slug:key>/<slug:subject>/", checks.roll, name="roll"),
    path("repeat/", table.repeat, name="repeat"),
    path("call/", checks.call, name="call"),
    path("call/<slug:subject>/", checks.call, name="call_for"),
    path("covering/", checks.covering, name="covering"),
    path("search/", search.search, name="search"),
    path("search/rules/<slug:topic>/", search.read_rule, name="read_rule"),
    path("prompts/", checks.prompts, name="prompts"),
    path("sessions/<int:number>/", sessions.recap, name="recap"),
    path("sessions/<int:number>/start/", sessions.start_session, name="start_session"),
    path("sessions/<int:number>/name/", sessions.name_session, name="name_session"),
    path("sessions/<int:number>/write/", sessions.write_recap, name="write_recap"),
    path("story/", sessions.story, name="story"),
    path("clocks/new/", clocks.new, name="new_clock"),
    path("clocks/<slug:key>/", clocks.edit, name="edit_clock"),
    path("clocks/<slug:key>/tick/", clocks.tick, name="tick"),
    path("clocks/<slug:key>/remove/", clocks.remove, name="remove_clock"),
    path("sessions/menu/", sessions.session_menu, name="session_menu"),
    path("sessions/end/", sessions.end_session, name="end_session"),
    path("history/", history.rolls, name="history"),
    path("history/<slug:key>/", history.entry, name="entry"),
    path("export/digest/", sessions.digest, name="digest"),
    path("copy/", offline.copy, name="copy"),
    path("export/copy/", offline.export_copy, name="export_copy"),
    path("statistics/", history.figures, name="statistics"),
]

of_games = [path("", include(f"encounters.{game}.urls")) for game in System.values]
urlpatterns = [
    path("c/<slug:campaign>/", include([*at_table, *fight, *of_games])),
    path("screen/<slug:token>/", screen.screen, name="screen"),
    path("screen/<slug:token>/stream/", screen.stream, name="screen_stream"),
    path(
        "screen/<slug:token>/characters/<slug:key>/portrait/<slug:version>/",
        screen.portrait,
        name="screen_portrait",
    ),
    path("c/<slug:campaign>/checks/<slug:key>/", include(check)),
    path("rules/<slug:system>/", table.page, {"name": "reference"}, name="reference"),
    path("rules/<slug:system>/odds/", table.page, {"name": "odds"}, name="odds"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("demo/<slug:token>/", links.enter, name="demo"),
]
