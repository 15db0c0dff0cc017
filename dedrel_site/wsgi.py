"""For `manage.py runserver`. WSGI cannot hold streams, so pages poll instead."""

import os

from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from dedrel_site.server import assets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dedrel_site.settings")
application = ServeStatic(get_wsgi_application(), **assets.collect())
