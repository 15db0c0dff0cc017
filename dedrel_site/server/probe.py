"""Lets the owner's browser learn whether an address leads to this very server.

The page holds a question and its answer. The browser puts the question to the address, and only a
server with this database knows the answer. The secret key would not do, since a backup carries it.
"""

from dataclasses import dataclass

from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

from dedrel_site.web.keys import random_token

PATH = "/server/probe/"
LIFETIME_SECONDS = 600


@dataclass(frozen=True)
class Probe:
    url: str
    answer: str


def issue(address: str) -> Probe:
    """It is kept as a session of nobody's, which every worker can read and which expires."""
    store = SessionStore()
    store["probe"] = random_token()
    store.set_expiry(LIFETIME_SECONDS)
    store.create()
    return Probe(f"{address}{PATH}?question={store.session_key}", store["probe"])


def reply(request: HttpRequest) -> HttpResponse:
    """For any host and any origin, since the address is tested before it is saved."""
    question = request.GET.get("question", "")
    answer = SessionStore(question).get("probe", "") if question.isalnum() else ""
    headers = {
        "Access-Control-Allow-Origin": "*",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return HttpResponse(f"shirma {answer}", "text/plain", headers=headers)
