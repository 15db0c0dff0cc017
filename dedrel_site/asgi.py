import os

from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from dedrel_site import assets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dedrel_site.settings")
django_application = get_asgi_application()

from dedrel_site.live.wrapper import StreamHolder  # noqa: E402 - needs the apps loaded

application = ServeStaticASGI(StreamHolder(django_application), **assets.collect())
