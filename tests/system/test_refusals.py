"""Past a limit, a command refuses in one line, under a cap on its memory and processor time."""

import gzip
import resource
import subprocess

import pytest

from isogloss import limits
from tests.support.servers import ISOGLOSS, environment

pytestmark = pytest.mark.system

MEMORY_BYTES, CPU_SECONDS = 1536 << 20, 15


def bomb():
    rows = gzip.compress((b"word " * 200_000 + b",Hill\n") * 16)
    return gzip.compress(b"text,variety\n") + rows * 1000  # 16 GB once unpacked


CASES = {
    "unpacked size": ("corpus", "a.csv.gz", bomb, "unpacks to over"),
    "text length": (
        "corpus",
        "a.jsonl",
        lambda: b'{"variety": "Hill", "text": "%s"}' % (b"a" * (limits.TEXT_CHARACTERS + 1)),
        "Too many characters",
    ),
    "JSON depth": ("corpus", "a.jsonl", lambda: b'{"text": ' * 100_000, "levels deep"),
    "varieties": (
        "train",
        "a.csv",
        lambda: b"text,variety\n" + b"".join(b"Text %d.,v%d\n" % (i, i) for i in range(500_000)),
        "Too many varieties",
    ),
    "sites": (
        "distances",
        "a.tsv",
        lambda: b"site\tmilk\tsalt\n" + b"".join(b"s%d\tmelk\tzalt\n" % i for i in range(100_000)),
        "Too many sites",
    ),
    "form length": (
        "distances",
        "a.tsv",
        lambda: b"site\tmilk\tsalt\nHill\tmelk\tzalt\nLake\t%s\tsalt\n" % (b"la" * 500_000),
        "Too many",
    ),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


@pytest.mark.parametrize("case", CASES)
def test_a_file_past_a_limit_is_refused(case, tmp_path):
    command, name, content, cause = CASES[case]
    (tmp_path / name).write_bytes(content())
    env = environment(home=tmp_path / "home") | {"OPENBLAS_NUM_THREADS": "1"}
    words = [ISOGLOSS, command, tmp_path / name]
    done = subprocess.run(words, env=env, preexec_fn=cap, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr[-2000:]
    assert done.stderr.endswith("[limit_exceeded]\n")
    assert cause in done.stderr
    assert len(done.stderr) < 400
