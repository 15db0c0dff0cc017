from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dedrel_site.accounts.access import sign_in_as
from dedrel_site.accounts.views import link_gone
from encounters.demo import links


def enter(request: HttpRequest, token: str) -> HttpResponse:
    seat = links.seat_for(token)
    if seat is None or seat.user is None:
        return link_gone(request)
    if request.method == "POST" or request.user == seat.user:
        sign_in_as(request, seat.user)
        return redirect(seat.campaign)
    return render(
        request, "encounters/demo/demo.html", {"offered": seat, "campaign": seat.campaign}
    )
