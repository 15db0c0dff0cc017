"""`./run test --full [ARGS]`: every test, then the site's tests on PostgreSQL, then the wheel."""

import subprocess
import sys

PYTEST = [sys.executable, "-m", "pytest", "-n", "auto"]
# Those that a change of database cannot bear on are left out.
ON_POSTGRESQL = ["--ignore=tests/browser", "--ignore=tests/rules", "-m", "not own_database"]

if __name__ == "__main__":
    steps = {
        "SQLite": [*PYTEST, "rules", "docs", "tests", *sys.argv[1:]],
        "PostgreSQL": [sys.executable, "-m", "tests.postgres", *PYTEST, *ON_POSTGRESQL, "tests"],
        "the wheel": [sys.executable, ".ci/installed.py"],
    }
    failed = [name for name, command in steps.items() if subprocess.call(command)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
