"""Language mapping, beside a plain loop over warcio, tldextract and py3langid.

Each runs as a whole process. The loop only counts words; `isogloss map` also removes what is
repeated and stores the corpora. The crawl is made of real sentences, spliced so that few recur.
"""

import gzip
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, FULL, ISOGLOSS, report, run
from tests.support import crawls

SOURCES = {
    "official-texts/en": "co.uk com.au ie com org",
    "dslcc/es": "es com.ar com.pe com",
    "dslcc/pt": "pt com.br net",
    "french-web/fr": "fr ca be com",
    "legislation-de/de": "de at ch",
    "legislation-ru/ru": "ru kz",
    "arabic-news/ar": "tn eg com",
}


def pages(megabytes: int) -> Iterator[bytes]:
    """WET records with a menu, of which about three in four are under a country's domain."""
    rng, pools = random.Random(megabytes), []
    for name, domains in SOURCES.items():
        with gzip.open(DATA / f"text/{name}.jsonl.gz") as file:
            words = " ".join(json.loads(line)["text"] for line in file).split()[:200_000]
        phrases = [" ".join(words[i : i + 8]) for i in range(len(words) - 8)]
        pools.append((phrases, domains.split()))
    left = megabytes * 10**6
    while left > 0:
        (phrases, domains), site = rng.choice(pools), rng.randrange(20 * megabytes)
        menu = [" ".join(phrases[site * 7 + i].split()[:3]) for i in range(20)]
        lines = [
            " ".join(rng.choices(phrases, k=rng.randint(1, 5))) for _ in range(rng.randint(3, 50))
        ]
        url = f"https://www.site{site}.{domains[site % len(domains)]}/{left}"
        yield (record := crawls.record(url, "\n".join(menu + lines)))
        left -= len(record)


def plain_loop(path: str) -> Counter[tuple[str, str]]:
    import py3langid
    from tldextract import TLDExtract
    from warcio.archiveiterator import ArchiveIterator

    extract, words = TLDExtract(suffix_list_urls=(), cache_dir=None), Counter[tuple[str, str]]()
    with Path(path).open("rb") as file:
        for record in ArchiveIterator(file):
            domain = extract(record.rec_headers.get_header("WARC-Target-URI")).suffix.split(".")[-1]
            if record.rec_type == "conversion" and len(domain) == 2:
                text = record.content_stream().read().decode(errors="replace")
                if len(text) >= 50:
                    words[domain, py3langid.classify(text)[0]] += len(text.split())
    return words


def main() -> None:
    small, large = (100, 1000) if FULL else (20, 200)
    with TemporaryDirectory() as scratch:
        home, taken = {"ISOGLOSS_HOME": f"{scratch}/home"}, {}
        for size in (1, small, large):  # the first compiles the kernels
            path = crawls.write(Path(scratch, f"{size}.wet.gz"), pages(size))
            taken[size] = run(ISOGLOSS, "map", path, "--json", env=home)
        (seconds, memory), (counting, _) = (
            taken[large],
            run(ISOGLOSS, "map", path, "--json", "--no-corpora", env=home),
        )
        peer, _ = run(sys.executable, "-m", __spec__.name, path)
    report(f"Map {large:,} MB of WET, with corpora", large / seconds, "MB/s")
    report("… against the plain loop", peer / seconds, "×", at_least=2)
    report("… counts alone, against the plain loop", peer / counting, "×", at_least=2)
    report(f"… time against that for {small} MB", seconds / taken[small][0], "×", at_most=11)
    report("… peak memory", memory, "GiB", at_most=1)


if __name__ == "__main__":
    plain_loop(sys.argv[1])
