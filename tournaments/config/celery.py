import os

from celery import Celery
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")
TRANSPORT_ALIASES["folder"] = "tournaments.config.file_broker:Transport"

app = Celery("spit")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["tournaments"])
