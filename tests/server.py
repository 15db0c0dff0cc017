"""A real `shirma` process on loopback, sharing the tests' database."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
from django.conf import settings
from django.db import connection

ROOT = Path(__file__).parent.parent


class Server:
    module = "tests.loaded_dice"

    def __init__(self, *args, port=0, **environment):
        self.args, self.port = args, port
        self.faces = settings.DATA_DIR / "faces.txt"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "dedrel_site.settings",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            "LC_ALL": "C.UTF-8",
            "TEST_FACES": str(self.faces),
            **environment,
        }
        if "DATABASE_URL" in os.environ and "DATABASE_URL" not in environment:
            # One with a data folder of its own keeps its database there.
            shared = re.sub(
                "[^/]*$", connection.settings_dict["NAME"], os.environ["DATABASE_URL"], count=1
            )
            self.environment["DATABASE_URL"] = "" if "SHIRMA_DATA_DIR" in environment else shared

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        # Tests run servers side by side on their database, which Shirma would refuse.
        (settings.DATA_DIR / "running.lock").unlink(missing_ok=True)
        command = [sys.executable, "-m", self.module, "--port", str(self.port), *self.args]
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True
        )
        first_line = self.process.stdout.readline()
        self.port = self.port or int(re.search(r":(\d+)/", first_line)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def read_until(self, text):
        lines = []
        while not lines or text not in lines[-1]:
            lines.append(next(self.process.stdout).strip())
        return lines

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def throw(self, *faces):
        self.faces.write_text(" ".join(map(str, faces)))

    def client(self, table, seat):
        token = "t" * 32
        cookies = {"shirma_session": session_of(table, seat), "shirma_csrf": token}
        headers = {"X-CSRFToken": token, "HX-Request": "true"}
        return httpx.Client(
            base_url=self.url, cookies=cookies, headers=headers, timeout=30, trust_env=False
        )


def session_of(table, seat):
    return table.client(seat).cookies["shirma_session"].value


def shirma(data_dir, *args, **environment):
    environment = Server(SHIRMA_DATA_DIR=str(data_dir), **environment).environment
    command = [sys.executable, "-m", "dedrel_site", *map(str, args)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def until(lines, text):
    return next(line for line in lines if text in line)


def enter_demo(link):
    """A client that has followed one of the demo's links. Its base is the table's address."""
    client = httpx.Client(trust_env=False, timeout=30, follow_redirects=True)
    client.get(link)
    table = client.post(link, headers={"X-CSRFToken": client.cookies["shirma_csrf"]}).url
    client.base_url = table
    client.headers.update({"X-CSRFToken": client.cookies["shirma_csrf"], "HX-Request": "true"})
    return client
