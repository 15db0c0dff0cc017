"""Install the wheel, or the requirement that is given, and run its demo from an empty folder."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent


def install(folder: Path, requirement: str) -> Path:
    venv.create(folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip: list[str | Path] = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if not requirement:
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        requirement = str(next(folder.glob("*.whl")))
    into: list[str | Path] = ["--python", programs.parent, "install", "--no-compile"]
    subprocess.run([*pip, *into, "-c", ROOT / "constraints.txt", requirement], check=True)
    return programs / "shirma"


def look_at(link: str) -> None:
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as client:
        client.headers["Accept-Language"] = "ru"
        client.get(link)
        page = client.post(link, headers={"X-CSRFToken": client.cookies["shirma_csrf"]})
        assert "Назначить проверку" in page.text, "the table page is not in Russian"
        assets = re.findall(r'"(/static/[^"]+)"', page.text)
        assert any(path.endswith(".css") for path in assets), "the page has no styles"
        for path in [*assets, "export/digest/"]:
            client.get(page.url.join(path)).raise_for_status()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shirma = install(folder, "".join(sys.argv[1:]))
        (folder / "empty").mkdir()
        environment = os.environ | {"SHIRMA_DATA_DIR": str(folder / "data")}
        command: list[str | Path] = [shirma, "--demo", "--port", "0"]
        with subprocess.Popen(
            command, cwd=folder / "empty", env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                look_at(next(line for line in server.stdout if "Dedrel GM" in line).split()[-1])
            finally:
                server.terminate()
    print("The installed package runs, with styles and Russian.")


if __name__ == "__main__":
    main()
