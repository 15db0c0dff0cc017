"""Shirma's own settings, with one more route."""

from dedrel_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.floor"
