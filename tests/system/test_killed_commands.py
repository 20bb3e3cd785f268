"""A command's job ends with it, and leaves no text behind."""

import signal
import subprocess
from functools import partial

import pytest

from isogloss import Client
from tests.support.servers import ISOGLOSS, environment, wait_until

pytestmark = pytest.mark.system


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_a_killed_training_never_comes_back(servers, invented_corpus, tmp_path, number):
    home, temporary, large = tmp_path / "home", tmp_path / "t", tmp_path / "large.csv"
    header, *rows = invented_corpus.read_text("utf-8").splitlines()
    large.write_text("\n".join([header, *(f"{n} {row}" for n in range(200) for row in rows)]))
    temporary.mkdir()
    env = environment(home=home) | {"TMPDIR": str(temporary)}
    train = [ISOGLOSS, "train", large, "--name", "news"]
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # which nohup would ignore
    with subprocess.Popen(train, env=env, preexec_fn=heed) as command:
        wait_until(lambda: list(home.glob("artifacts/*/*/*/text.bin")))
        command.send_signal(number)
    assert command.returncode == -number
    with Client(servers.serve("featurizer").url) as client:
        [operation] = client.operations.list()
        assert client.operations.wait(operation.id, timeout=20).state == "cancelled"
    subprocess.run([ISOGLOSS, "list"], env=env, check=True, capture_output=True)
    left = [path for folder in (home, temporary) for path in folder.rglob("*") if path.is_file()]
    assert not [path for path in left if b"petrol" in path.read_bytes()]
