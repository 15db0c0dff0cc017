"""Stands in for a tunnel, on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

HOP_BY_HOP = {"connection", "content-encoding", "content-length", "transfer-encoding"}


class Gateway(ThreadingHTTPServer):
    """It passes on GETs but for streams. `failure` is a status to answer with, or "silence"."""

    def __init__(self, target="", failure=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.failure, self.closed = target, failure, threading.Event()
        # For so many seconds, a page with `?slow` in its address is held back.
        self.delay = 0
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        gateway = self.server
        if gateway.failure == "silence" or "/stream/" in self.path:
            gateway.closed.wait(30 if gateway.failure else 1)
        elif gateway.failure:
            self._reply(gateway.failure, [("Content-Type", "text/html")], b"The tunnel's own page")
        else:
            gateway.closed.wait(gateway.delay if "?slow" in self.path else 0)
            url, headers = gateway.target + self.path, dict(self.headers)
            reply = httpx.get(url, headers=headers, trust_env=False, timeout=30)
            passed = [each for each in reply.headers.multi_items() if each[0] not in HOP_BY_HOP]
            self._reply(reply.status_code, passed, reply.content)

    def _reply(self, status, headers, body):
        self.send_response(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass
