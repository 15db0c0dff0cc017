import os

from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

from dedrel_site.server import assets
from dedrel_site.server.bridge import Bridge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dedrel_site.settings")
django_application = Bridge(get_wsgi_application())

from dedrel_site.live.wrapper import StreamHolder  # noqa: E402 - needs the apps loaded

application = ServeStaticASGI(StreamHolder(django_application), **assets.collect())
