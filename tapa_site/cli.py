"""The `tapa` command."""

import gc
import io
import os
import secrets
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import OperationalError

from .serving import data_folder, outage, versions

WITHOUT_DATA = {"generate", "solve", "help", "--help", "-h"}
FOR_THE_SOURCE = {"check", "makemigrations", "translations", "version"}
# These look at the database's version themselves, or are the way back from a later one.
MIND_THE_VERSION = {"serve", "migrate", "backup", "restore", "dbshell", "showmigrations"}


def main() -> None:
    gc.set_threshold(20_000)  # by default, starting up and most requests would set off collections
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "--version":
        print(version("tapa"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tapa_site.settings")
    if command in WITHOUT_DATA:
        # These sign nothing, and should leave no data folder behind.
        os.environ["SECRET_KEY"] = secrets.token_urlsafe(50)
    if command == "serve":
        os.environ["TAPA_SERVING"] = "1"
    try:
        # Django would swallow this error and complain of something else.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"tapa: {error}")
    try:
        if command not in WITHOUT_DATA | FOR_THE_SOURCE and {"--help", "-h"}.isdisjoint(sys.argv):
            data_folder.keep_private(settings.TAPA_DATA_DIR)
            if command not in MIND_THE_VERSION:
                django.setup()
                versions.refuse_later_data()
        execute_from_command_line(["tapa", *sys.argv[1:]] if sys.argv[0].endswith("__main__.py") else None)
    except CommandError as error:
        sys.exit(f"tapa: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"tapa: {outage.explain(error)}")
