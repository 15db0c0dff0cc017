from django.urls import include, path

from encounters.ddr import views as ddr
from encounters.views import calls, demo, past, reference, rolls, table

check = [
    path("", calls.manage, name="manage_check"),
    path("rule/<slug:ruling>/", calls.rule, name="rule"),
    path("<slug:roll>/", rolls.answer, name="answer"),
    path("<slug:roll>/help/<slug:helper>/", rolls.offer_help, name="offer_help"),
    path("<slug:roll>/<slug:kind>/<slug:by>/", rolls.reroll, name="reroll"),
]

at_table = [
    path("", table.table, name="table"),
    path("party/", table.panel, {"name": "party"}, name="party"),
    path("stage/", table.panel, {"name": "stage"}, name="stage"),
    path("command/", table.command, name="command"),
    path("roll/<slug:key>/<slug:subject>/", rolls.roll, name="roll"),
    path("repeat/", rolls.repeat, name="repeat"),
    path("call/", calls.call, name="call"),
    path("prompts/", calls.prompts, name="prompts"),
    path("sessions/<int:number>/", past.recap, name="recap"),
    path("sessions/<int:number>/start/", calls.start_session, name="start_session"),
    path("sessions/menu/", calls.session_menu, name="session_menu"),
    path("sessions/end/", calls.end_session, name="end_session"),
    path("chapter-end/", ddr.end_chapter, name="end_chapter"),
    path("restore-point/", ddr.restore_point, name="restore_point"),
    path("history/", past.rolls, name="history"),
    path("history/<slug:key>/", past.entry, name="entry"),
    path("statistics/", past.figures, name="statistics"),
]

urlpatterns = [
    path("c/<slug:campaign>/", include(at_table)),
    path("c/<slug:campaign>/checks/<slug:key>/", include(check)),
    path("rules/<slug:system>/", reference.page, {"name": "reference"}, name="reference"),
    path("rules/<slug:system>/odds/", reference.page, {"name": "odds"}, name="odds"),
    path("demo/<slug:token>/", demo.enter, name="demo"),
]
