import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar, cast

from django import template
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    StreamingHttpResponse,
)
from django.views.decorators.http import require_safe

from dedrel_site.jobs.lane import Job, lane, step
from dedrel_site.web.http import TooOften

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# A picture or a workbook can take hundreds of megabytes to read.
_memory = threading.Lock()


def heavy(
    *, when: Callable[[HttpRequest], object] = lambda request: True, takes_memory: bool = False
) -> Callable[[View], View]:
    """Run a view as its user's one job, and on other threads than ordinary requests have."""

    def decorate(view: View) -> View:
        @wraps(view)
        def as_job(request: HttpRequest, *args: Any, **route: Any) -> HttpResponseBase:
            if request.user.pk is None or not when(request):
                return view(request, *args, **route)
            job = lane.admit(request.user.pk, is_replaceable=request.method != "POST")
            try:
                with _memory if takes_memory else nullcontext(), lane.running(job):
                    response = view(request, *args, **route)
            except BaseException:
                lane.release(job)
                raise
            if isinstance(response, StreamingHttpResponse):
                lane.commit(job)
                response.streaming_content = _Download(job, iter(response))
            else:
                lane.release(job)
            return response

        # The bridge looks for this.
        as_job.is_heavy = True  # type: ignore[attr-defined]
        return cast(View, as_job)

    return decorate


def in_background(view: View) -> View:
    """Run a view that a page polls as a job beside its user's own. It gives up without a word."""

    @wraps(view)
    def as_job(request: HttpRequest, *args: Any, **route: Any) -> HttpResponseBase:
        try:
            job = lane.admit((request.user.pk, view), is_replaceable=True)
            try:
                with lane.running(job):
                    return view(request, *args, **route)
            finally:
                lane.release(job)
        except TooOften:
            return HttpResponse(status=204)

    as_job.is_heavy = True  # type: ignore[attr-defined]
    return cast(View, as_job)


class _Download(Iterator[bytes]):
    """It has the lane's turn only while it makes a chunk, so a slow client holds nobody up."""

    def __init__(self, job: Job, chunks: Iterator[bytes]) -> None:
        self.job, self.chunks = job, chunks

    def __next__(self) -> bytes:
        with lane.running(self.job):
            chunk = next(self.chunks, None)
        if chunk is None:
            self.close()
            raise StopIteration
        return chunk

    def close(self) -> None:
        lane.release(self.job)


@require_safe
def progress(request: HttpRequest) -> JsonResponse:
    """How far the user's job has got, for static/js/progress.js."""
    job = lane.job_of(request.user.pk) if request.user.pk else None
    share = min(job.done / job.total, 1) if job and job.total else None
    return JsonResponse({"is_running": job is not None, "share": share})


register = template.Library()


@register.simple_tag
def give_way() -> str:
    """For a long loop on a heavy view's page."""
    step()
    return ""
