"""Both Redis clients verify a `rediss://` server before they send it the password."""

import subprocess

import pytest
import redis
from kombu.exceptions import OperationalError

from isogloss import Client
from isogloss.errors import InputError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker import celery_app
from tests.support.servers import free_port, program

pytestmark = pytest.mark.system


@pytest.fixture
def secured(servers, tmp_path):
    """The address of a Redis whose certificate names 127.0.0.1 alone, and that certificate."""
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --requirepass pw"
    files = "--tls-cert-file", certificate, "--tls-key-file", key, "--dir", tmp_path
    servers.start([program("redis-server"), *options.split(), *files, "--save", ""], port).ready()
    return f"rediss://:pw@127.0.0.1:{port}/0", certificate


def by_redis(settings):
    with celery_app.connect_redis(settings) as client:
        assert client.ping()


def by_celery(settings):
    with celery_app.create_celery(settings, max_retries=0).connection_for_write() as connection:
        assert connection.default_channel.client.ping()


@pytest.mark.parametrize("connect", [by_redis, by_celery])
def test_only_a_trusted_certificate_with_the_right_name_is_accepted(secured, connect):
    url, certificate = secured
    for settings in (
        Settings(redis_url=url),
        Settings(redis_url=f"{url}?ssl_cert_reqs=CERT_REQUIRED"),
        Settings(redis_url=url.replace("127.0.0.1", "localhost"), redis_ca=certificate),
    ):
        with pytest.raises((redis.RedisError, OperationalError), match="CERTIFICATE_VERIFY"):
            connect(settings)
    connect(Settings(redis_url=url, redis_ca=certificate))
    connect(Settings(redis_url=f"{url}?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={certificate}"))


def test_a_workspaces_job_runs_through_a_private_authority(secured, servers, invented_corpus):
    servers.settings["redis_url"], servers.settings["redis_ca"] = secured
    servers.worker()
    with Client(servers.serve("featurizer").url, workspace="shop") as client:
        assert client.corpora.create(invented_corpus).wait(timeout=90).kept == 180
        assert list(client.within("default").corpora.list()) == []


def test_an_address_that_is_not_redis_is_refused_by_name():
    with pytest.raises(InputError, match="ISOGLOSS_REDIS_URL must start with redis://"):
        celery_app.create_celery(Settings(redis_url="sentinel://127.0.0.1:26379"))
