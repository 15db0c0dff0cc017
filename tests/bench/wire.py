"""A bare HTTP client, so that the driver takes little of the machine that it measures."""

import asyncio
import time
from secrets import token_hex
from statistics import median
from urllib.parse import urlencode

TOKEN = "t" * 32
PATIENCE = 200


class Line:
    """One connection, signed in by a session's key."""

    def __init__(self, port, session):
        self.port, self.writer, self.used_at = port, None, 0
        self.headers = (
            f"Host: 127.0.0.1\r\nCookie: shirma_session={session}; shirma_csrf={TOKEN}\r\n"
            f"X-CSRFToken: {TOKEN}\r\nAccept-Encoding: gzip\r\nAccept-Language: ru\r\n"
        )

    async def send(self, method, path, headers="", body=b""):
        # The server closes a connection that has been idle for about two minutes.
        if not self.writer or time.monotonic() - self.used_at > 100:
            self.close()
            self.reader, self.writer = await asyncio.open_connection(
                "127.0.0.1", self.port, limit=2**22
            )
        headers += f"{self.headers}Content-Length: {len(body)}\r\n"
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        return int(head[9:12]), head

    async def ask(self, expected, *request):
        async with asyncio.timeout(PATIENCE):
            status, head = await self.send(*request)
            if "chunked" in head:
                body = b"".join([chunk async for chunk in self.chunks()])
            else:
                size = head.partition("content-length: ")[2].partition("\r")[0]
                body = await self.reader.readexactly(int(size or 0) * (status != 204))
        self.used_at = time.monotonic()
        assert status == expected, (request[:2], head)
        return body

    async def chunks(self):
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()

    async def get(self, path, headers=""):
        return await self.ask(200, "GET", path, headers)

    async def post(self, path, **data):
        headers = "HX-Request: true\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        await self.ask(
            204, "POST", path, headers, urlencode(data | {"action_key": token_hex(8)}).encode()
        )

    async def upload(self, path, name, content):
        part = f'--edge\r\nContent-Disposition: form-data; name="{name}"; filename="file"\r\n\r\n'
        body = part.encode() + content + b"\r\n--edge--\r\n"
        await self.ask(
            302, "POST", path, "Content-Type: multipart/form-data; boundary=edge\r\n", body
        )

    async def listen(self, path):
        status, head = await self.send("GET", path)
        self.events = self.chunks()
        assert (status, b"hello" in await anext(self.events)) == (200, True), head
        return self

    async def until(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in await anext(self.events):
                pass

    def close(self):
        if self.writer:
            self.writer.close()


async def timed(action):
    start = time.perf_counter()
    await action()
    return (time.perf_counter() - start) * 1000


async def interleaved(rounds, *actions, warm_up=3):
    """The median milliseconds of each action, taken in turns so that noise falls on all alike."""
    times = [[await timed(action) for action in actions] for _ in range(warm_up + rounds)]
    return [median(column[warm_up:]) for column in zip(*times, strict=True)]
