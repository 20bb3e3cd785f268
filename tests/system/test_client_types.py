"""What an editor or a type checker tells someone who uses the client."""

import re
import subprocess
import sys

import pytest

from scripts import client_keywords

pytestmark = pytest.mark.system

PROGRAM = """
from pathlib import Path
from isogloss import AsyncClient, Client

client = Client()
client.models.train("a.csv", Path("b.csv"), name="news", reading={"text": "tweet"}).wait().varieties
client.models.predict("news", ["text"], level=0.95)[0].variety
client.changes.create("a.tsv", sites=Path("sites.csv"), older="1985", contrast=["south"])
client.distance_matrices.report("valley", "report.html", clusters=3)
client.models.train("a.csv", nmae="news")  # wrong
client.models.train("a.csv", reading={"txet": "tweet"})  # wrong
client.models.predict("news", ["text"], level="high")  # wrong
client.audits.create("a.csv", positive="toxic")  # wrong
client.distance_matrices.analyse("valley", linkage="wrad")  # wrong

async def main(other: AsyncClient) -> None:
    model = await (await other.models.train("a.csv", name="news")).wait()
    [each.id async for each in other.models.list()] + model.varieties
    await other.models.predict("news", ["text"], levle=0.95)  # wrong
    other.models.get("news").varieties  # wrong
"""


def test_mypy_finds_a_wrong_name_or_type_and_nothing_else(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    mypy = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "program.py"]
    output = subprocess.run(mypy, capture_output=True, text=True).stdout
    wrong = {n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"program.py:(\d+): error", output))) == wrong, output


def test_the_keywords_are_those_of_the_schemas():
    written = client_keywords.KEYWORDS.read_text("utf-8")
    assert written == client_keywords.source(), "Run scripts/client_keywords.py."
    assert client_keywords.SIGNATURES.read_text("utf-8") == client_keywords.signatures()
