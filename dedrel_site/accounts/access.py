from copy import copy

from django import dispatch
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from dedrel_site.accounts.models import User
from dedrel_site.accounts.services import new_guest

# Sent with `user_id`, once some browser of theirs is no longer signed in.
sessions_ended = dispatch.Signal()


def real_user(request: HttpRequest) -> User | None:
    """The signed-in user, unless it is the demo's: anyone with a demo link can be that one."""
    user = request.user
    return user if isinstance(user, User) and not user.is_demo else None


def user_or_guest(request: HttpRequest, name: str = "") -> User:
    """A user for a service to change. It is a copy, so a refusal leaves the request's alone."""
    user = real_user(request)
    return copy(user) if user else new_guest(name)


def account_of(request: HttpRequest) -> User:
    if user := real_user(request):
        return user
    raise PermissionDenied


def host_of(request: HttpRequest) -> User:
    if (user := account_of(request)).can_host:
        return user
    raise PermissionDenied


def owner_of(request: HttpRequest) -> User:
    if (user := account_of(request)).is_owner:
        return user
    raise PermissionDenied


def sign_in_as(request: HttpRequest, user: User) -> None:
    # Signing in renews the CSRF token, which would spoil forms that are open in other tabs.
    same = request.user == user and request.user.password == user.password
    if not same:
        login(request, user)
