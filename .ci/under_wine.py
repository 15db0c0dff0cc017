"""What `.ci/windows` does with the checkout that it has put on Wine's drive."""

import os
import socket
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

CHECKOUT = Path(sys.argv[1])
ENVIRONMENT = os.environ | {"SHIRMA_DATA_DIR": r"C:\users\Иван\Данные"}
RESETS = 1000


def start(*args: str) -> "subprocess.Popen[str]":
    """Windows writes to a pipe in its code page, and Wine cannot hand it a file to write to."""
    return subprocess.Popen(
        ["wine", "cmd", "/c", "run.cmd", *args],
        cwd=CHECKOUT,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp1251",
        errors="replace",
    )


def run(*args: str) -> str:
    return start(*args).communicate()[0]


def demo_link(lines: Iterable[str]) -> str:
    said = ""
    for line in lines:
        if "Dedrel GM" in line:
            return line.split()[-1]
        said += line
    sys.exit(said)


@contextmanager
def demo() -> Iterator[httpx.Client]:
    """A client at the GM's table. The server is ended as by a power cut."""
    with start("--demo", "--port", "0") as server:
        try:
            assert server.stdout
            link = demo_link(server.stdout)
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
                client.get(link)
                client.headers["X-CSRFToken"] = client.cookies["shirma_csrf"]
                client.base_url = client.post(link).url
                client.headers["X-CSRFToken"] = client.cookies["shirma_csrf"]
                yield client
        finally:
            # It ends the processes of this WINEPREFIX, which are all ours.
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)


def roll(client: httpx.Client, comment: str) -> None:
    """On new connections, until the card comes down the stream."""
    with (
        httpx.Client(
            base_url=client.base_url,
            cookies=client.cookies,
            headers=client.headers,
            trust_env=False,
        ) as fresh,
        fresh.stream("GET", "stream/", timeout=20) as stream,
    ):
        lines = stream.iter_lines()
        next(line for line in lines if "hello" in line)
        fresh.post("command/", data={"command": f"/r 2к6 # {comment}"}, timeout=20)
        next(line for line in lines if comment in line)


def reset_connections(port: int) -> None:
    """As phones that drop off the network do, most before the server has accepted them."""
    for _ in range(RESETS):
        with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def main() -> None:
    with demo() as client:
        roll(client, "before-the-resets")
        reset_connections(client.base_url.port or 0)
        roll(client, "after-the-resets")
        print(f"It rolls before and after {RESETS} connections are reset.")
        assert f":{client.base_url.port}/" in (said := run("--port", "0")), said
        print(run("backup", "Копия.zip"), end="")
        roll(client, "after-the-backup")
    print(run("restore", "Копия.zip"), end="")
    with demo() as client:
        log = client.get("").text
        assert "after-the-resets" in log, "the backup has lost a roll"
        assert "after-the-backup" not in log, "nothing was restored"
    print("It backs up while it runs, and restores.")


if __name__ == "__main__":
    main()
