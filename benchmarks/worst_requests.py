"""The largest requests that the limits allow, on invented input, and a meter of their memory."""

import random
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import httpx
import orjson
import psutil
import xlsxwriter

from deploy.processes import Process
from isogloss import Client, limits

EXAMPLES = Path(__file__).parents[1] / "examples"
_http = httpx.Client()
_SOUNDS = "aeiouptkbdgmnslr"


class Heavy(NamedTuple):
    name: str
    service: str
    path: str
    body: bytes | None = None
    status: int = 200
    accept: str = "*/*"

    def send(self, url: str, timeout: float = 1800) -> int:
        method, headers = "GET" if self.body is None else "POST", {"Accept": self.accept}
        address = f"{url}/v1/{self.path}"
        with _http.stream(
            method, address, content=self.body, headers=headers, timeout=timeout
        ) as a:
            for _ in a.iter_raw():
                pass
            return a.status_code


class Peak(threading.Thread):
    """The most memory, in MiB, that a server and its processes have had at once."""

    def __init__(self, server: Process) -> None:
        super().__init__(daemon=True)
        self._server, self._done, self.mebibytes = psutil.Process(server.popen.pid), False, 0.0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done = True
        self.join()

    def run(self) -> None:
        family, turn = [self._server], 0
        while not self._done:
            with suppress(psutil.NoSuchProcess):
                if not (turn := turn + 1) % 5:
                    family = [self._server, *self._server.children(recursive=True)]
                sizes = [process.memory_info() for process in family]
                # Libraries are mapped by every process, and are in memory once.
                total = sum(s.rss - s.shared for s in sizes) + max(s.shared for s in sizes)
                self.mebibytes = max(self.mebibytes, total / 2**20)
            threading.Event().wait(0.02)


def prose(characters: int, seed: int = 0) -> str:
    """Invented words that seldom repeat, which makes the most features."""
    letters = (_SOUNDS + "   ").encode()
    table = bytes(letters[byte % len(letters)] for byte in range(256))
    return random.Random(seed).randbytes(characters).translate(table).decode()


def _json(**fields: object) -> bytes:
    return orjson.dumps(fields)


def _forms(count: int, length: int) -> list[str]:
    return [prose(2 * length, seed).replace(" ", "")[:length] for seed in range(count)]


def of_text(client: Client, folder: Path) -> list[Heavy]:
    client.grammars.learn(EXAMPLES / "village_letters.csv", name="village").wait()
    client.taggers.train(EXAMPLES / "village_tagged.conllu", name="village").wait()
    with xlsxwriter.Workbook(folder / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "One"])
        sheet.write("AU1048576", "stray")
    far = client.uploads.create(folder / "far.xlsx").id
    many = [prose(3000, seed) for seed in range(limits.BATCH_ITEMS)]
    sentence = "A equipa apanhou o comboio e o time pegou o ônibus de manhã. "
    long = (sentence * (limits.TEXT_CHARACTERS // len(sentence)))[:9_990_000]
    pages = [(sentence * 50)[:3000]] * limits.BATCH_ITEMS
    tagged = _json(inputs=["a b " * (limits.ANNOTATED_CHARACTERS // 4)])
    binary, predict = "application/vnd.isogloss.counts", "models/pt/predict"
    english = "She is not going to tell them anything. " * (limits.ANNOTATED_CHARACTERS // 40)
    rewritten = _json(inputs=[english], into=["US-AAE"])
    batch = _json(inputs=many)
    return [
        Heavy("features of 10,000 texts", "featurizer", "features", batch),
        Heavy("the same in binary", "featurizer", "features", batch, accept=binary),
        Heavy(
            "features of 3 longest texts",
            "featurizer",
            "features",
            _json(inputs=[prose(9_990_000)] * 3),
        ),
        Heavy("tags of the most text", "featurizer", "taggers/village/tag", tagged),
        Heavy("rewrite the most text", "featurizer", "rewrites", rewritten),
        Heavy("matches in the most text", "featurizer", "grammars/village/match", tagged),
        Heavy(
            "explain the longest text", "classifier", predict, _json(inputs=[long], explain=True)
        ),
        Heavy("explain 10,000 texts", "classifier", predict, _json(inputs=pages, explain=True)),
        Heavy("predict 10,000 texts", "classifier", "models/auto/predict", batch),
        Heavy("centre on 10,000 texts", "classifier", "models/pt/centre", _json(inputs=pages)),
        Heavy("1.7M numbers as texts", "classifier", predict, _json(inputs=[1] * 1_700_000), 413),
        Heavy(
            "99,000 unknown options",
            "classifier",
            predict,
            _json(**{f"o{n}": 1 for n in range(99_000)}),
            422,
        ),
        Heavy("a model's report", "classifier", "models/en/report"),
        Heavy("a model's similarities", "similarity", "similarities/measure", _json(model="en")),
        Heavy("preview a sheet with a far cell", "auditor", f"uploads/{far}/preview", b"{}"),
    ]


def of_sounds(client: Client, folder: Path, sites: int) -> list[Heavy]:
    rng, words = random.Random(0), [_forms(300, 6)[n::10] for n in range(10)]
    rows = ["\t".join(["", *(f"word {n}" for n in range(len(words)))])]
    rows += ["\t".join([f"site {n}", *map(rng.choice, words)]) for n in range(sites)]
    (folder / "atlas.tsv").write_text("\n".join(rows), "utf-8")
    places = [f"site {n},{5 + rng.random() * 3},{50 + rng.random() * 3}" for n in range(sites)]
    (folder / "places.csv").write_text("\n".join(["site,lon,lat", *places]), "utf-8")
    matrices = client.distance_matrices
    matrices.create(folder / "atlas.tsv", coordinates=folder / "places.csv", name="atlas").wait()
    longest, short = _forms(36, limits.FORM_SEGMENTS), _forms(1000, 50) * 20
    pairs = _json(inputs=list(zip(short[::2], short[1::2], strict=True)))
    triples = _json(inputs=[longest[n::12] for n in range(12)])
    many = _json(inputs=_forms(limits.SITES, 8))
    return [
        Heavy(f"{what} of {sites:,} sites", "phonetic", f"distance-matrices/atlas/{path}")
        for what, path in (
            ("distances", "distances"),
            ("table", "table"),
            ("export", "export"),
            ("overview", "overview"),
            ("map", "map"),
            ("analysis", "analysis"),
            ("report", "report"),
        )
    ] + [
        Heavy("align 10,000 pairs", "phonetic", "alignments", pairs),
        Heavy("align the longest triples", "phonetic", "alignments", triples),
        Heavy("align 5,000 forms of a word", "phonetic", "alignments/multiple", many),
    ]
