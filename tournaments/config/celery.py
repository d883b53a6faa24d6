import os
import warnings
from typing import Any

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.config.settings")
TRANSPORT_ALIASES["folder"] = "tournaments.config.file_broker:Transport"

app = Celery("spit")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["tournaments"])


@signals.setup_logging.connect
def _keep_our_logging(**kwargs: Any) -> None:
    """Unless this signal has a receiver, Celery's own log level overrides SPIT_LOG_LEVEL."""
    # At every lost connection it would advise on a setting that we have chosen already.
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
