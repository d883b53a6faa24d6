import pytest

from tournaments.config.proxy import client_address


def log_in(client, password, address="192.0.2.1"):
    form = {"username": "admin", "password": password}
    return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code


def test_ten_wrong_passwords_lock_that_name_out_from_that_address(client, admin_user):
    assert [log_in(client, "wrong") for _ in range(10)] == [200] * 9 + [429]
    assert log_in(client, "password") == 429
    assert log_in(client, "password", address="192.0.2.2") == 302


@pytest.mark.parametrize(
    ("behind_proxy", "header", "address"),
    [
        (False, "192.0.2.7", "127.0.0.1"),
        (True, "192.0.2.7", "192.0.2.7"),
        (True, "192.0.2.66, 192.0.2.7", "192.0.2.7"),
        (True, "nonsense", "127.0.0.1"),
    ],
)
def test_a_proxy_is_believed_only_when_configured(rf, settings, behind_proxy, header, address):
    settings.SPIT_BEHIND_PROXY = behind_proxy
    assert client_address(rf.get("/", headers={"X-Forwarded-For": header})) == address
