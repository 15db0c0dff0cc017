import hashlib
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from dedrel_site.web.keys import digest, random_token
from dedrel_site.web.text import fold
from rules import Refusal

NAME_LENGTH = 40


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=fold(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        user = self.model(username=fold(username), name=username, is_owner=True, can_host=True)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    """A guest is a user too: one with a random username and no password."""

    # Stored folded, so that signing in ignores case in any alphabet.
    username = models.CharField(_("Username"), max_length=150, unique=True)
    name = models.CharField(max_length=NAME_LENGTH)
    is_owner = models.BooleanField(default=False)
    can_host = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="demo_user_owns_nothing",
                condition=models.Q(is_demo=False) | models.Q(is_owner=False, can_host=False),
            )
        ]

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def stamp(self) -> str:
        """Tells a browser one user from another. A serial id would tell how many there are."""
        return digest(self.pk, self.created_at.timestamp())


class Site(models.Model):
    """The owner's choices for the whole server. There is at most one row."""

    open_sign_up = models.BooleanField(default=False)
    # Where players reach the server, unless SHIRMA_URL says so.
    address = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(name="one_site", condition=models.Q(id=1))]

    @classmethod
    def load(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class OneUseLink(models.Model):
    """Only a digest of the token is kept, so the link cannot be read back from the database."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, lifetime: timedelta, **fields: Any) -> str:
        token, now = random_token(), timezone.now()
        cls._default_manager.filter(expires_at__lte=now).delete()
        cls._default_manager.create(digest=_digest(token), expires_at=now + lifetime, **fields)
        return token

    @classmethod
    def find(cls, token: str, **fields: Any) -> Self | None:
        live = cls._default_manager.filter(expires_at__gt=timezone.now())
        return live.filter(digest=_digest(token), **fields).first()

    def spend(self) -> None:
        deleted, _by_model = type(self)._default_manager.filter(pk=self.pk).delete()
        if not deleted:
            raise Refusal("link_spent")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Link(OneUseLink):
    class Purpose(models.TextChoices):
        SETUP = "setup", "setup"
        GM_INVITE = "gm_invite", "GM invite"
        SIGN_IN = "sign_in", "sign in"

    purpose = models.CharField(max_length=16, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # Made at the server's own terminal, so it may stand in for a forgotten password.
    recovers = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_sign_in_links_name_a_user",
                condition=models.Q(purpose="sign_in", user__isnull=False)
                | (~models.Q(purpose="sign_in") & models.Q(user__isnull=True)),
            )
        ]
