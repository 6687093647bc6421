import os
from contextlib import suppress

from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection

from .serving import versions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tapa_site.settings")
application = get_wsgi_application()
# A worker must be able to start while the database is away. /healthz looks again.
with suppress(OperationalError):
    versions.refuse_later_data()
connection.close()  # or forked workers would share it
