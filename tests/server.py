"""A real `shirma` process on loopback, sharing the tests' database."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
from django.conf import settings

ROOT = Path(__file__).parent.parent


class Server:
    def __init__(self, *args, **environment):
        self.args, self.port = args, 0
        self.faces = settings.DATA_DIR / "faces.txt"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "dedrel_site.settings",
            "LC_ALL": "C.UTF-8",
            "TEST_FACES": str(self.faces),
            **environment,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [sys.executable, "-m", "tests.loaded_dice", "--port", str(self.port), *self.args]
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True
        )
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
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
