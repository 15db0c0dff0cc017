"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND` runs one against it."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


def programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return found and Path(found).resolve().parent


class Cluster:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="shirma-postgres-"))
        # It refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"postgres://shirma@127.0.0.1:{port}/postgres"
        self.options = f"-h 127.0.0.1 -p {port} -k {self.folder}"
        self._run("initdb", "--no-sync", "-U", "shirma", "-A", "trust", "-E", "UTF8", "--no-locale")
        self.control("start")
        return self

    def __exit__(self, *error):
        self.control("stop")
        shutil.rmtree(self.folder)

    def control(self, action):
        self._run("pg_ctl", action, "-m", "fast", "-o", self.options, "-l", self.folder / "log")

    def _run(self, program, *args):
        command = [programs() / program, "-D", self.folder / "data", *args]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    with Cluster() as cluster:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url})
    sys.exit(status)
