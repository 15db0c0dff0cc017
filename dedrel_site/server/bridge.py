"""Runs Django's WSGI handler for an ASGI server.

Django's own ASGI handler starts a thread and a database connection for each request, and holds a
download in memory. Here a few threads keep their connections, and never wait for a slow client:
the event loop takes in the whole request first, and a download gets a thread of its own. Heavy
views have threads of their own too, so that they can never take all of these.
"""

import asyncio
import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import Resolver404, resolve

from dedrel_site.jobs.lane import MOST_JOBS, traffic
from dedrel_site.live.wrapper import TICKETS, Receive, Scope, Send

THREADS = 8
DOWNLOAD_STALL_SECONDS, UPLOAD_STALL_SECONDS = 60.0, 30.0
# It holds the code of a refusal, if the request's body was not taken in.
REFUSED = "shirma.refused"
# Well above each form's own limit, which has the better message.
LARGEST_BODY, LARGEST_ZIP = 32 * 2**20, 2001 * 2**20
TAKES_ZIP = re.compile(r"(/c/\w+/(notebook|library))?/import/")
IN_MEMORY = 2**20


class Bridge:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        self.threads = ThreadPoolExecutor(THREADS, "request")
        # More than there can be jobs, so that one too many is refused at once.
        self.job_threads = ThreadPoolExecutor(MOST_JOBS + 4, "job")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        with SpooledTemporaryFile(IN_MEMORY, buffering=0) as body:
            if not await _take_in(environ, receive, body):
                return
            run = asyncio.get_running_loop().run_in_executor
            if _is_heavy(scope["path"]):
                start, response = await run(self.job_threads, self._respond_once, environ)
            else:
                with traffic:
                    start, response = await run(self.threads, self._respond, environ)
        if environ[REFUSED]:
            # The rest of the body may still be on its way.
            start["headers"].append((b"connection", b"close"))
        await send(start)
        if response.streaming:
            await _stream(response, receive, send)
        else:
            await send({"type": "http.response.body", "body": response.content})

    def _respond(self, environ: Scope) -> tuple[Scope, Any]:
        start: Scope = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(k.encode(), v.strip().encode("latin-1")) for k, v in headers]

        response = self.handler(environ, start_response)  # type: ignore[arg-type]
        if not response.streaming:
            response.close()
        return start, response

    def _respond_once(self, environ: Scope) -> tuple[Scope, Any]:
        try:
            return self._respond(environ)
        finally:
            connections.close_all()


@lru_cache(1024)
def _is_heavy(path: str) -> bool:
    try:
        return hasattr(resolve(path).func, "is_heavy")
    except Resolver404:
        return False


def _environ(scope: Scope) -> Scope:
    environ = {
        TICKETS: scope.get(TICKETS),
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": (scope["client"] or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # With an underscore, one header could pass for another.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            separator = "; " if key == "HTTP_COOKIE" else ","
            earlier = environ[key] + separator if key in environ else ""
            environ[key] = earlier + value.decode("latin-1")
    return environ


async def _take_in(environ: Scope, receive: Receive, body: IO[bytes]) -> bool:
    """Return whether the client is still there."""
    limit = LARGEST_ZIP if TAKES_ZIP.fullmatch(environ["PATH_INFO"]) else LARGEST_BODY
    size, more, refusal = int(environ.get("CONTENT_LENGTH") or 0), True, ""
    try:
        while more and size <= limit:
            async with asyncio.timeout(UPLOAD_STALL_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            size, more = max(size, body.tell()), message.get("more_body", False)
        refusal = "request_too_large" if size > limit else ""
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())}
        body.seek(0)
    except TimeoutError:
        refusal = "upload_stalled"
    except OSError:
        refusal = "disk_full"
    if refusal:
        environ |= {"wsgi.input": io.BytesIO(), "CONTENT_LENGTH": "0"}
    environ[REFUSED] = refusal
    return True


async def _stream(response: Any, receive: Receive, send: Send) -> None:
    """One thread makes all the chunks, since they may be read inside one transaction."""
    loop = asyncio.get_running_loop()
    thread = ThreadPoolExecutor(1, "download")
    chunks = iter(response)
    gone = asyncio.ensure_future(receive())
    try:
        with suppress(TimeoutError):
            while (chunk := await loop.run_in_executor(thread, next, chunks, None)) is not None:
                if gone.done():
                    return
                async with asyncio.timeout(DOWNLOAD_STALL_SECONDS):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
    finally:
        gone.cancel()
        thread.submit(response.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)
