"""A bucket that is missing, slow or silent, as a small S3 server on loopback plays it."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from isogloss.errors import UnavailableError
from isogloss.store.objects import Store
from isogloss_services.kit.hangs import Lookout
from isogloss_services.kit.http.in_process import connect
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.sweeper import Sweeper
from tests.support.servers import wait_until


class Bucket(BaseHTTPRequestHandler):
    def answer(self):
        self.server.seen.append(self.path)
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        time.sleep(self.server.delay)
        status, body = 200, b"<ListBucketResult></ListBucketResult>"
        if self.path.startswith("/missing"):
            status, body = 404, b"<Error><Code>NoSuchBucket</Code></Error>"
        self.send_response(status)
        self.send_header("ETag", '"1"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def bucket(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Bucket) as server:
        server.seen, server.delay = [], 0
        monkeypatch.setenv("AWS_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION"):
            monkeypatch.setenv(name, "invented")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("use", [Store.check, lambda store: store.names("results")])
def test_a_missing_bucket_is_named_as_the_cause(bucket, use):
    with pytest.raises(UnavailableError, match=r"^The bucket in ISOGLOSS_STORE does not exist"):
        use(Store("s3://missing"))


@pytest.mark.system
def test_a_large_write_may_take_longer_than_a_small_one(bucket):
    bucket.delay = 6
    Store("s3://slow").write("large", bytes(1 << 20))
    with pytest.raises(UnavailableError):
        Store("s3://slow").write("small", b"1")


def test_an_idle_replica_rests_until_it_accepts_a_job(bucket, monkeypatch):
    monkeypatch.setattr(Store, "check_writable", lambda store: None)
    runtime = Runtime(Settings(store="s3://idle", lease_seconds=1), connect)
    sweeper = Sweeper(runtime, lambda waiting: None)
    started = time.monotonic()
    sweeper.start()
    wait_until(lambda: bucket.seen)
    time.sleep(0.7)  # three beats
    listings = len(bucket.seen)
    assert listings <= 1 + (time.monotonic() - started) // 4
    sweeper.hurry()
    wait_until(lambda: len(bucket.seen) > listings)
    sweeper.stop()


def test_only_the_first_lookup_waits_for_a_silent_bucket():
    lookout, back, asked = Lookout(remote=True), threading.Event(), []

    def look():
        asked.append(1)
        return back.wait(60)

    for _ in range(50):
        with pytest.raises(UnavailableError):
            lookout.ask(look)
    assert len(asked) <= 1
    back.set()

    def answered():
        try:
            return lookout.ask(look)
        except UnavailableError:
            return False

    assert wait_until(answered)
