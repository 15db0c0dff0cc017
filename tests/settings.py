import atexit
import os
import shutil
import tempfile

for variable in [name for name in os.environ if name.startswith("SHIRMA_")]:
    del os.environ[variable]
os.environ["SHIRMA_DATA_DIR"] = tempfile.mkdtemp(prefix="shirma-test-")
atexit.register(shutil.rmtree, os.environ["SHIRMA_DATA_DIR"], ignore_errors=True)
os.environ["SHIRMA_ACTIONS_PER_SECOND"] = "100000"
# Playwright runs an event loop in the thread from which browser tests use the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from dedrel_site.settings import *  # noqa: E402, F403
from dedrel_site.settings import DATA_DIR, DATABASES, LOCAL_HOSTS, STORAGES  # noqa: E402

# A real server started on this data folder shares the tests' database.
if "DATABASE_URL" in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR.name.replace("-", "_")}
else:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "shirma.sqlite3")}
LOCAL_HOSTS.append("testserver")
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
