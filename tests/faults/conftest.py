from contextlib import closing

import pytest
from django.conf import settings

from tests.faults.cluster import Cluster
from tests.faults.site import Site
from tests.support.databases import connected_to
from tests.support.servers import Postgres, Redis


@pytest.fixture(scope="module")
def _cluster(tmp_path_factory, django_db_blocker):
    postgres, redis = Postgres(), Redis()
    with postgres, redis, django_db_blocker.unblock(), connected_to(postgres.url()):
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), postgres, redis)
        with closing(cluster):
            yield cluster


@pytest.fixture
def cluster(_cluster):
    """One for each module. A failing test shows what its processes logged."""
    before = {process: len(process.log()) for process in _cluster.processes}
    yield _cluster
    for process in _cluster.processes:
        print(f"--- process {process.pid}\n{process.log()[before.get(process, 0) :][-5000:]}")


@pytest.fixture
def one_machine(tmp_path, django_db_blocker):
    """The default set-up: SQLite, the file broker and the secrets in one data folder."""
    (data := tmp_path / "data").mkdir()
    (data / "secret-key").write_text(settings.SECRET_KEY)
    (data / "signing-key").write_text(settings.SPIT_SIGNING_KEY)
    with django_db_blocker.unblock(), connected_to(f"sqlite:///{data}/spit.sqlite3"):
        site = Site(tmp_path)
        unset = dict.fromkeys(["DATABASE_URL", "SPIT_SECRET_KEY", "SPIT_SIGNING_KEY"], "")
        site.environment |= unset | {"SPIT_DATA_DIR": str(data), "SPIT_LOG_LEVEL": ""}
        yield site
