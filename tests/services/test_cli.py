"""The command line as a whole."""

import subprocess
import sys

import pytest

from isogloss_services.cli.main import isogloss
from isogloss_services.cli.terminal import printable
from tests.support.servers import ISOGLOSS, environment, free_port


@pytest.mark.parametrize("command", isogloss.list_commands(None))
def test_every_command_is_listed_and_explains_itself(cli, command):
    assert f"\n  {command} " in cli("--help")
    assert cli(command, "--help").startswith(f"Usage: isogloss {command}")


def test_help_imports_no_library_but_click():
    code = "import sys; from isogloss_services.cli import main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pydantic", "fastapi", "httpx"} & set(loaded)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train", "absent.csv"], "no file 'absent.csv'"),
        (["predict", "absent", "text"], "no model 'absent'"),
        (["list", "--url", f"http://127.0.0.1:{free_port()}"], "Check that it is running"),
    ],
    ids=["file", "model", "server"],
)
def test_a_failure_is_one_line(home, words, message):
    env = environment(home=home)
    done = subprocess.run([ISOGLOSS, *words], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_no_wait_prints_an_operation_that_can_be_followed(cli, server, invented_corpus):
    remote = "--url", server.url, "--json"
    operation = cli("corpus", invented_corpus, "--name", "later", "--no-wait", *remote)
    assert cli("operations", "wait", operation["id"], *remote)["state"] == "succeeded"
    assert cli("show", "corpus/later", *remote)["kept"] == 180
    cli("delete", "corpus/later", "--url", server.url)
    assert "later" not in cli("list", "corpora", "--url", server.url)


def test_users_text_cannot_steer_the_terminal():
    assert printable("a\x1b[2Jb\nc") == "a\ufffd[2Jb c"


def test_long_help_is_in_sections(cli):
    assert "Audit a system:\n  audit " in cli("--help")
    assert "What is compared, and what counts as a gap:\n  --reference" in cli("audit", "--help")
