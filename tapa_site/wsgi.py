import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

from .serving import versions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tapa_site.settings")
application = get_wsgi_application()
versions.refuse_later_data()
connection.close()  # or forked workers would share it
