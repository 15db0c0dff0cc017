"""Everything that varies comes from the environment; docs/running.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from csp.constants import NONE, SELF
from django.conf import global_settings
from django.http.request import split_domain_port

from dedrel_site.host import environment

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

DEBUG = os.environ.get("SHIRMA_DEBUG") == "1"
SECRET_KEY = os.environ.get("SHIRMA_SECRET_KEY") or environment.secret_key(DATA_DIR)

PUBLIC_URL = environment.setting("SHIRMA_URL", environment.as_origin, "https://table.example", "")
TRUSTED_PROXIES = os.environ.get("SHIRMA_TRUSTED_PROXIES", "")
ACTIONS_A_SECOND = environment.setting("SHIRMA_ACTIONS_PER_SECOND", int, "20", 20)
LAN = os.environ.get("SHIRMA_LAN") == "1"
LAN_ADDRESSES = environment.lan_addresses() if LAN else []

LOCAL_HOSTS = ["127.0.0.1", "localhost", "[::1]", *LAN_ADDRESSES]
# With no SHIRMA_URL the owner may set an address in the browser, so `front_door` checks the host.
ALLOWED_HOSTS = [*LOCAL_HOSTS, split_domain_port(urlsplit(PUBLIC_URL).netloc)[0] or "*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
# `front_door` sets this from the public address. It is no header, so no client can.
SCHEME_KEY = "shirma.scheme"
SECURE_PROXY_SSL_HEADER = (SCHEME_KEY, "https")
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SESSION_COOKIE_SECURE else 0
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading it, would bind sites that are not ours.
    "security.W005",
    "security.W021",
    # The proxy redirects to https. Shirma itself must go on answering plain HTTP on loopback.
    "security.W008",
]

INSTALLED_APPS = [
    "dedrel_site.accounts",
    "dedrel_site.campaigns",
    "dedrel_site.live",
    "dedrel_site.files",
    "dedrel_site.notebook",
    "dedrel_site.backups",
    "characters",
    "characters.dedrel",
    "characters.ddr",
    "encounters",
    "encounters.dedrel",
    "encounters.ddr",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "dedrel_site.server.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "dedrel_site.server.middleware.PageMiddleware",
]

ROOT_URLCONF = "dedrel_site.urls"
WSGI_APPLICATION = "dedrel_site.wsgi.application"
TEST_RUNNER = "tests.runner.PytestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "dedrel_site.web.tags",
                "dedrel_site.jobs.views",
                "dedrel_site.accounts.addresses",
                "dedrel_site.campaigns.templatetags.campaigns",
                "dedrel_site.live.tags",
            ],
        },
    }
]
FORM_RENDERER = "dedrel_site.web.forms.Renderer"

DATABASES: dict[str, Any] = {
    "default": environment.setting(
        "DATABASE_URL", dj_database_url.parse, "postgres://USER@HOST/NAME", None
    )
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "shirma.sqlite3")}
}
# Requests run on a fixed set of threads, so a connection for each is already a pool.
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A roll that was shown must survive a power cut. On macOS that takes fullfsync too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "TIMEOUT": 0 if DEBUG else None,
        "OPTIONS": {"MAX_ENTRIES": entries},
    }
    # Apart, so that sheets cannot crowd out a throttle's count.
    for name, entries in {"default": 20_000, "sheets": 2000}.items()
}
# An import's preview sends its files back as fields of the form.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20
# A new encounter has a field for each NPC, and the library a tick for each entry.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_NUMBER_FILES = 500
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

# Cookies ignore ports, so Django's usual names would collide with other apps on localhost.
SESSION_COOKIE_NAME = "shirma_session"
CSRF_COOKIE_NAME = "shirma_csrf"
LANGUAGE_COOKIE_NAME = "shirma_language"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Browsers ignore this header on plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATICFILES_FINDERS = [
    *global_settings.STATICFILES_FINDERS,
    "dedrel_site.server.bundles.BundleFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

# With debug off, Django would report errors only by e-mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
