"""The site's settings, on scratch data. DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("TAPA_") and name != "TAPA_CHROMIUM"]:
    del os.environ[name]
os.environ["TAPA_DATA_DIR"] = tempfile.mkdtemp(prefix="tapa-tests-")
os.environ["TAPA_ARCHIVE_START"] = "2025-01-01"
os.environ["TAPA_BACKUPS"] = "0"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the test's thread
atexit.register(shutil.rmtree, os.environ["TAPA_DATA_DIR"], ignore_errors=True)

from tapa_site.settings import *  # noqa: E402, F403
from tapa_site.settings import CACHES, DATABASES, TAPA_DATA_DIR  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In a file, so that threads meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(TAPA_DATA_DIR / "test.sqlite3")}
    # For speed. Real servers keep the setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"

# Tests store their puzzles, and want no thread making others.
TAPA_HAS_PUBLISHER = True
# Tests change what a page shows, and look again at once. Those of this cache turn it on.
CACHES = CACHES | {"pages": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
