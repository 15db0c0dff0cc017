import subprocess
import sys


class PytestRunner:
    """Makes `manage.py test` run pytest, in a process that loads the tests' own settings."""

    def __init__(self, failfast=False, **options):
        self.options = ["--exitfirst"] if failfast else []

    def run_tests(self, labels, **options):
        return subprocess.call([sys.executable, "-m", "pytest", *self.options, *labels])
