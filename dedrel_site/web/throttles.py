"""Limits on how often something may be tried. Each process keeps its own count."""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from dedrel_site.web.http import TooOften
from dedrel_site.web.keys import digest

TEN_MINUTES = 600


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    seconds: int
    code: str = "too_many_attempts"

    def _key(self, who: tuple[object, ...]) -> str:
        return f"{self.name}:{digest(*who)}"

    def require_room(self, *who: object) -> None:
        if cache.get(self._key(who), 0) >= self.limit:
            raise self._refusal()

    def count(self, *who: object) -> int:
        key = self._key(who)
        try:
            return 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:  # It expired between the two calls.
            return 1

    def spend(self, *who: object) -> None:
        if self.count(*who) > self.limit:
            raise self._refusal()

    def _refusal(self) -> TooOften:
        return TooOften(self.code, limit=self.limit, minutes=self.seconds // 60)


# A whole table, or a whole club, may be behind one address, so these leave it plenty of room.
WRONG_PASSWORDS = Throttle("password", 10, TEN_MINUTES)
WRONG_SIGN_INS = Throttle("sign-in", 100, TEN_MINUTES)
ARRIVALS = Throttle("arrival", 60, TEN_MINUTES)


def actions() -> Throttle:
    return Throttle("action", settings.ACTIONS_A_SECOND, 1, "too_many_actions")


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
