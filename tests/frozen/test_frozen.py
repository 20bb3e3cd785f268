"""What release 0.1.0 stored opens whole: as a store, from a backup and from exports."""

import csv
import hashlib
import html
import json
import re
import shutil
import zipfile
from pathlib import Path

import httpx
import pytest

from isogloss import Client
from tests.support.servers import Servers

FROZEN = Path(__file__).parent / "0.1.0"
DIGEST_OF_SUMS = "a9e38dfc7bdc4842c1e70d6299bfe64f0f7fb74c94047e3097632bcd4a969291"
ANSWERS = json.loads((FROZEN / "answers.json").read_bytes())
RESULTS = ANSWERS["results"]
KEY = (FROZEN / "key.txt").read_text("utf-8").strip()

PROSE = {"assumptions", "cautions", "direction", "meaningless", "notes", "reason"}
"""Fields whose sentences may be reworded. A code in one of them, which has no space, may not."""

KEY_FIGURES = {
    "audits/inferred": [0.132, 0.120],
    "audits/paired": [-0.100, -0.416, 0.206],
    "audits/plain": [0.202, 0.137, 0.266],
    "changes/coast": [0.102, 0.026],
    "comparisons/groupings": [0.828, 0.443],
    "comparisons/sets": [0.931, 0.919],
    "distance-matrices/valley": [0.92, 0.07],
    "evaluations/folds": [0.59, 0.05],
    "language-maps/posts": [176, 0.86],
    "models/constructions": [0.65, 0.17],
    "models/function-words": [0.64, 0.17],
    "models/label-lists": [0.84, 0.59],
    "models/ngrams": [0.50, 0.05],
    "models/unigrams": [0.59, 0.05],
    "similarities/towns": [0.27, -1.135],
    "unmaskings/towns": [0.59, 0.27],
}
"""Numbers from the frozen reports that any design of them has to show."""

REPORTED = [name for name, result in RESULTS.items() if "report" in result]


def assert_kept(frozen, now, where="answer", prose=False):
    """Every frozen field has its value. `now` may have more fields."""
    if isinstance(frozen, dict):
        for field, value in frozen.items():
            assert field in now, f"{where}.{field} is gone"
            assert_kept(value, now[field], f"{where}.{field}", prose or field in PROSE)
    elif isinstance(frozen, list):
        assert len(now) >= len(frozen) if prose else len(now) == len(frozen), where
        if where.endswith(".spans"):  # only rounding ordered those of equal weight
            frozen, now = (sorted(spans, key=lambda span: span["start"]) for spans in (frozen, now))
        for place, value in enumerate(frozen):
            assert_kept(value, now[place], f"{where}[{place}]", prose)
    elif isinstance(frozen, float):  # processors differ in the last digits of a float32 sum
        assert now == pytest.approx(frozen, rel=1e-5, abs=1e-6), where
    elif prose and isinstance(frozen, str) and " " in frozen:
        assert now, where
    else:
        assert now == frozen, where


def parsed(response):
    assert response.status_code == 200, response.text
    media_type = response.headers["content-type"].partition(";")[0]
    if media_type == "text/csv":
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    if media_type == "application/json":
        return response.json()
    return [json.loads(line) for line in response.content.splitlines()]


def shows(text, figure):
    """Whether the text has the figure, as a share or a percentage, to two places or more."""
    places = len(str(figure).partition(".")[2])
    for number, decimals, percent in re.findall(r"(-?\d+(?:\.(\d+))?)(%?)", text.replace("−", "-")):
        value, shown = float(number) / (100 if percent else 1), len(decimals) + 2 * len(percent)
        if isinstance(figure, int):
            if value == figure:
                return True
        elif shown >= 2 and abs(value - figure) <= 0.501 * 10 ** -max(2, min(shown, places)):
            return True
    return False


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """Serve a store of its own, empty or unzipped, and return its address."""
    folder = tmp_path_factory.mktemp("frozen")
    with Servers(folder) as servers:

        def start(name, zipped=None):
            if zipped:
                shutil.unpack_archive(zipped, folder / name)
            return servers.serve(home=folder / name).url

        yield start


def connect(url, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.Client(base_url=f"{url}/v1", headers=headers, timeout=120)


@pytest.fixture(scope="module")
def store(serve):
    with connect(serve("store", FROZEN / "store.zip"), KEY) as http:
        yield http


@pytest.fixture(scope="module")
def backup(serve):
    url = serve("backup")
    with Client(url) as client:
        client.backup.restore(FROZEN / "backup.zip", keys=True)
    with connect(url, KEY) as http:
        yield http


@pytest.fixture(scope="module")
def exports(serve):
    url = serve("exports")
    with Client(url) as client:
        for file in sorted(FROZEN.glob("exports/*.zip")):
            client.results(file.name.partition(".")[0]).import_(file)
    with connect(url) as http:
        yield http


@pytest.fixture(params=["store", "backup", "exports"])
def way(request):
    return request.param


@pytest.fixture
def opened(request, way):
    return request.getfixturevalue(way)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_keeps_its_fields_and_answers(opened, way, name):
    fields = dict(RESULTS[name]["fields"])
    if way == "exports":  # an import is a new version
        del fields["id"], fields["created"]
    assert_kept(fields, parsed(opened.get(name)), name)
    for asked in RESULTS[name]["requests"]:
        url, body = f"{name}/{asked['path']}", asked["body"]
        response = opened.get(url) if body is None else opened.post(url, json=body)
        assert_kept(asked["answer"], parsed(response), url)


@pytest.mark.parametrize("name", REPORTED)
@pytest.mark.parametrize("way", ["backup", "exports"])
def test_a_report_is_built(opened, name):
    """Listing its figures builds a report. Drawing them is slow, so only the next test does."""
    assert parsed(opened.get(f"{name}/report/figures"))["figures"]


@pytest.mark.parametrize("name", REPORTED)
def test_a_report_is_drawn_with_its_key_figures(store, name):
    response = store.get(f"{name}/report")
    assert response.status_code == 200, response.text
    text = html.unescape(re.sub(r"(?s)<(svg|style|script)\b.*?</\1>|<.*?>", " ", response.text))
    frozen = json.dumps(RESULTS[name]["report"], ensure_ascii=False)
    for figure in KEY_FIGURES[name]:
        assert shows(frozen, figure), f"{figure} was never in this report"
        assert shows(text, figure), f"{figure} is no longer shown"


@pytest.mark.parametrize("way", ["store", "backup"])
def test_the_key_is_kept_and_needed(opened):
    assert_kept(ANSWERS["keys"], parsed(opened.get("keys"))["items"])
    assert httpx.get(opened.base_url.join("models")).status_code == 401


def test_the_store_keeps_its_upload_and_operations(store):
    upload = f"uploads/{ANSWERS['upload']['id']}"
    assert_kept(ANSWERS["upload"], parsed(store.get(upload)))
    assert_kept(ANSWERS["preview"], parsed(store.post(f"{upload}/preview", json={})))
    assert_kept(ANSWERS["operations"], parsed(store.get("operations"))["items"])


def test_every_kind_in_the_frozen_store_is_checked():
    with zipfile.ZipFile(FROZEN / "store.zip") as archive:
        stored = set(re.findall(r"(?m)^results/([^/\n]+)/", "\n".join(archive.namelist())))
    assert len(stored) == 16
    assert {name.partition("/")[0] for name in RESULTS} == stored
    assert {file.stem.replace(".", "/") for file in FROZEN.glob("exports/*")} == set(RESULTS)


def test_the_frozen_files_never_change():
    sums = FROZEN / "SHA256SUMS"
    assert hashlib.sha256(sums.read_bytes()).hexdigest() == DIGEST_OF_SUMS
    pinned = {name: digest for digest, name in map(str.split, sums.read_text("utf-8").splitlines())}
    assert pinned == {
        file.relative_to(FROZEN).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in FROZEN.rglob("*.*")
    }
