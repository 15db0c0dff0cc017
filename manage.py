#!/usr/bin/env python
"""Django's command line. `./run manage ...` does the same and sets up .venv first."""

import os
import sys

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dedrel_site.settings")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Activate .venv, or use ./run manage instead.")
    execute_from_command_line(sys.argv)
