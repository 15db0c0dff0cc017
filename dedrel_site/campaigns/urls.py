from django.urls import include, path

from dedrel_site.campaigns.views import campaigns, joining, people

at_table = [
    path("title/", campaigns.top_bar, {"part": "title"}, name="campaign_title"),
    path("settings/", campaigns.settings, name="campaign_settings"),
    path("presence/", campaigns.top_bar, {"part": "presence"}, name="presence"),
    path("people/", people.people, name="people"),
    path("people/<slug:key>/", people.edit_seat, name="edit_seat"),
    path("people/<slug:key>/link/", people.seat_link, name="seat_link"),
    path("people/<slug:key>/remove/", people.remove_seat, name="remove_seat"),
    path("seat/", people.own_seat, name="own_seat"),
    path("seat/ask/", people.ask_for_seat, name="ask_for_seat"),
    path("seat/leave/", people.leave, name="leave"),
    path("invite/renew/", people.renew_invite, name="renew_invite"),
    path("claims/", people.claims, name="claims"),
    path("claims/<slug:key>/", people.answer_claim, name="answer_claim"),
    path("log/", campaigns.page, name="log_page"),
    path("log/<slug:key>/undo/", campaigns.undo, name="undo"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("new/", campaigns.new, name="new_campaign"),
    path("join/<slug:invite>/", joining.join, name="join"),
    path("join/<slug:invite>/back/", joining.claim, name="claim"),
    path("seat/<slug:token>/", joining.take_seat, name="take_seat"),
    path("c/<slug:campaign>/", include(at_table)),
]
