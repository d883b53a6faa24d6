from django.db import connection


def test_a_working_database_is_healthy(client, db):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == {"healthy": True, "checks": {"database": True}}


def test_a_database_without_its_tables_is_not(client, db):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE django_migrations RENAME TO elsewhere")
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"healthy": False, "checks": {"database": False}}


def test_it_only_reads(client):
    assert client.post("/healthz").status_code == 405
