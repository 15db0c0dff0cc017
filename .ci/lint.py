"""All static checks. Each runs even if an earlier one fails."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TOOLS = Path(sys.executable).parent
CHECKS: list[list[str | Path]] = [
    [TOOLS / "ruff", "check"],
    [TOOLS / "ruff", "format", "--check"],
    [TOOLS / "mypy"],
    [TOOLS / "djlint", "templates", "--lint"],
    [TOOLS / "lint-imports", "--no-logo"],
    [sys.executable, "manage.py", "makemigrations", "--check", "--dry-run"],
    [sys.executable, ".ci/messages.py", "--check"],
]


def main() -> int:
    failed = []
    # Loading the settings creates the data folder, and that must not be the user's own.
    with tempfile.TemporaryDirectory() as data_dir:
        environment = os.environ | {"SHIRMA_DATA_DIR": data_dir}
        for command in CHECKS:
            name = " ".join([Path(command[0]).name, *map(str, command[1:])])
            print(f"--- {name}", flush=True)
            if subprocess.call(command, env=environment):
                failed.append(name)
    print(f"Failed: {'; '.join(failed)}" if failed else "All static checks passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
