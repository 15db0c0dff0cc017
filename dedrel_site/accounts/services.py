from datetime import timedelta

from django.db import transaction
from django.urls import reverse

from dedrel_site.accounts.models import Link, Site, User
from dedrel_site.web.keys import random_key
from dedrel_site.web.text import fold
from rules import Refusal

SIGN_IN_LIFETIME = timedelta(hours=1)
INVITE_LIFETIME = timedelta(days=7)


def issue_setup_link() -> str:
    return reverse("accept_invite", args=[Link.issue(INVITE_LIFETIME, purpose=Link.Purpose.SETUP)])


def issue_gm_invite() -> str:
    token = Link.issue(INVITE_LIFETIME, purpose=Link.Purpose.GM_INVITE)
    return reverse("accept_invite", args=[token])


def issue_sign_in_link(user: User, *, recovers: bool = False) -> str:
    token = Link.issue(SIGN_IN_LIFETIME, purpose=Link.Purpose.SIGN_IN, user=user, recovers=recovers)
    return reverse("use_sign_in_link", args=[token])


def new_guest(name: str, *, is_demo: bool = False) -> User:
    """An unsaved user, so that a join that is refused leaves no account behind."""
    user = User(username=f"guest-{random_key(16)}", name=name, is_demo=is_demo)
    user.set_unusable_password()
    return user


def set_credentials(user: User, *, username: str, password: str) -> None:
    # Hashing is slow, so it comes before the write lock.
    user.set_password(password)
    with transaction.atomic():
        _save_as(user, username)
        Link.objects.filter(user=user).delete()


def become_host(user: User, *, link: Link | None, username: str = "", password: str = "") -> None:
    """Let a user run campaigns, by an invite or the first-run link, or by open sign-up."""
    if password:
        user.set_password(password)
    with transaction.atomic():
        if link:
            link.spend()
        if link and link.purpose == Link.Purpose.SETUP:
            if User.objects.filter(is_owner=True).exists():
                raise Refusal("link_spent")
            Link.objects.filter(purpose=Link.Purpose.SETUP).delete()
            user.is_owner = True
        user.can_host = True
        _save_as(user, username)


def _save_as(user: User, username: str) -> None:
    if username:
        if User.objects.filter(username=fold(username)).exclude(pk=user.pk).exists():
            raise Refusal("username_taken")
        user.username, user.name = fold(username), username
    user.save()


def set_site(**options: object) -> None:
    Site.objects.update_or_create(pk=1, defaults=options)
