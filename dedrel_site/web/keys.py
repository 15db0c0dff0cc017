import hashlib
import secrets

from django.db import models

# Lower case only, with no look-alikes, so that a link can be read aloud.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def random_key(length: int = 10) -> str:
    # One draw for all the letters, since each draw is a call to the system.
    base = len(_ALPHABET)
    number = secrets.randbelow(base**length)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def random_token() -> str:
    """Long enough to be the only thing that guards a link."""
    return random_key(24)


def digest(*values: object) -> str:
    """A short name for exactly these values, to tell later whether they have changed."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


class Keyed(models.Model):
    """A row that pages name by a random key: serial ids would reveal rows that are hidden."""

    key = models.CharField(max_length=16, default=random_key, editable=False)

    class Meta:
        abstract = True
