import time

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from dedrel_site.accounts import access, services
from dedrel_site.accounts.access import sessions_ended
from dedrel_site.accounts.addresses import shareable
from dedrel_site.accounts.forms import AccountForm, CredentialsForm, SignInForm
from dedrel_site.accounts.models import Link, Site, User
from dedrel_site.web import throttles
from dedrel_site.web.http import posted, refusals_on

RECOVERED_AT = "recovered_at"


def sign_in(request: HttpRequest) -> HttpResponse:
    context = {
        "site_has_owner": User.objects.filter(is_owner=True).exists(),
        "options": Site.load(),
    }
    view = LoginView.as_view(
        template_name="accounts/sign_in.html", form_class=SignInForm, extra_context=context
    )
    return view(request)  # type: ignore[return-value]


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    logout(request)
    if user_id:
        sessions_ended.send(User, user_id=user_id)
    return redirect("sign_in")


def link_gone(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/link_gone.html", status=404)


def use_sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.find(token, purpose=Link.Purpose.SIGN_IN)
    if link is None or link.user is None:
        return link_gone(request)
    if request.method != "POST":
        return render(request, "accounts/sign_in_link.html", {"link": link})
    link.spend()
    access.sign_in_as(request, link.user)
    if link.recovers:
        request.session[RECOVERED_AT] = time.time()
    return redirect("home")


def accept_invite(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.find(token, user=None)
    return _become_host(request, link) if link else link_gone(request)


def sign_up(request: HttpRequest) -> HttpResponse:
    if not Site.load().open_sign_up:
        raise Http404
    return _become_host(request, None)


def _become_host(request: HttpRequest, link: Link | None) -> HttpResponse:
    user = access.user_or_guest(request)
    is_setup = link is not None and link.purpose == Link.Purpose.SETUP
    if user.can_host and not is_setup:
        messages.info(request, _("You can already run campaigns. This link is for someone else."))
        return redirect("home")
    form = CredentialsForm(posted(request), initial={"username": user.name})
    if not user.is_guest:
        form.fields.clear()
    if form.is_valid():
        with refusals_on(form):
            throttles.ARRIVALS.spend(throttles.address_of(request))
            services.become_host(user, link=link, **form.cleaned_data)
            access.sign_in_as(request, user)
            return redirect("new_campaign")
    return render(request, "accounts/become_host.html", {"form": form, "is_setup": is_setup})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    access.account_of(request)
    user = access.user_or_guest(request)
    since_link = time.time() - request.session.get(RECOVERED_AT, 0)
    trusted = since_link < services.SIGN_IN_LIFETIME.total_seconds()
    form = AccountForm(request, user=user, trusted=trusted)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form, "username"):
            services.set_credentials(user, username=data["username"], password=data["password"])
            update_session_auth_hash(request, user)
            sessions_ended.send(User, user_id=user.pk)
            messages.success(request, _("Saved. You can now sign in with these on any device."))
            return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_POST
@login_required
def device_link(request: HttpRequest) -> HttpResponse:
    path = services.issue_sign_in_link(access.account_of(request))
    return render(request, "accounts/device_link.html", {"url": shareable(request, path)})
