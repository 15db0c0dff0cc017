from django.urls import include, path

from encounters.ddr import views as ddr
from encounters.dedrel import views as dedrel
from encounters.fights.views import screen, tracker, vitals
from encounters.views import calls, demo, past, reference, rolls, sessions, table

check = [
    path("", calls.manage, name="manage_check"),
    path("rule/<slug:ruling>/", calls.rule, name="rule"),
    path("stakes/", vitals.settle_stakes, name="stakes"),
    path("<slug:roll>/", rolls.answer, name="answer"),
    path("<slug:roll>/help/<slug:helper>/", rolls.offer_help, name="offer_help"),
    path("<slug:roll>/<slug:kind>/<slug:by>/", rolls.reroll, name="reroll"),
]

fight = [
    path("fight/", tracker.panel, name="fight"),
    path("fight/on/<slug:way>/", tracker.go_on, name="go_on"),
    path("fight/initiative/", tracker.initiative, name="roll_for_the_rest"),
    path("fight/initiative/<slug:key>/", tracker.initiative, name="initiative"),
    path("fight/<slug:key>/do/<slug:deed>/", dedrel.act, name="act"),
    path("fight/<slug:key>/again/", dedrel.again, name="attack_again"),
    path("fight/<slug:key>/ap/", dedrel.adjust_ap, name="adjust_ap"),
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
    path("repeat/", rolls.repeat, name="repeat"),
    path("call/", calls.call, name="call"),
    path("prompts/", calls.prompts, name="prompts"),
    path("sessions/<int:number>/", past.recap, name="recap"),
    path("sessions/<int:number>/start/", sessions.start_session, name="start_session"),
    path("sessions/menu/", sessions.session_menu, name="session_menu"),
    path("sessions/end/", sessions.end_session, name="end_session"),
    path("chapter-end/", ddr.end_chapter, name="end_chapter"),
    path("restore-point/", ddr.restore_point, name="restore_point"),
    path("history/", past.rolls, name="history"),
    path("history/<slug:key>/", past.entry, name="entry"),
    path("export/digest/", past.digest, name="digest"),
    path("statistics/", past.figures, name="statistics"),
]

urlpatterns = [
    path("c/<slug:campaign>/", include(at_table + fight)),
    path("screen/<slug:token>/", screen.screen, name="screen"),
    path("screen/<slug:token>/stream/", screen.stream, name="screen_stream"),
    path("c/<slug:campaign>/checks/<slug:key>/", include(check)),
    path("rules/<slug:system>/", reference.page, {"name": "reference"}, name="reference"),
    path("rules/<slug:system>/odds/", reference.page, {"name": "odds"}, name="odds"),
    path("demo/<slug:token>/", demo.enter, name="demo"),
]
