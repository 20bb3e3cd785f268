"""Runs the examples in the manual. docs/contributing.md gives the rules."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import environment

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(<!-- not run: .+ -->\n+)?^```(sh|python)\n((?s:.*?))^```", re.MULTILINE)
USUAL_URL = "http://127.0.0.1:8000"


def examples(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(language, code) for excuse, language, code in found if not excuse]


PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))) if examples(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_run(page, servers, tmp_path, request):
    blocks, folder = examples(page), tmp_path / "checkout"
    everything = "".join(code for _, code in blocks)
    shutil.copytree(ROOT / "examples", folder / "examples")
    if "../shared/data" in everything:
        (tmp_path / "shared").symlink_to(request.getfixturevalue("data").parent)
    url = servers.serve().url if USUAL_URL in everything else USUAL_URL
    env = environment(**servers.settings) | {"CURL_HOME": str(tmp_path)}
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    (tmp_path / ".curlrc").write_text("fail-with-body\nsilent\n")

    # A page's Python blocks are one program, which runs after its commands.
    commands = [code for language, code in blocks if language == "sh"]
    program = "\n".join(code for language, code in blocks if language == "python")
    for runner, code in (
        (["bash", "-euxo", "pipefail", "-c"], "\n".join(commands)),
        ([sys.executable, "-c"], program),
    ):
        command = [*runner, code.replace(USUAL_URL, url)]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-1000:] + done.stderr[-3000:]
