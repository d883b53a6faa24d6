import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")

application = get_wsgi_application()

# Load every view now, and put it all beyond the collector, whose full pass would stall a request.
reverse("pages:home")
gc.freeze()
