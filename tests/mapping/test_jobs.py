"""Mapping through the command line, HTTP and workers."""

import gzip
import html
import json
from pathlib import Path

import pytest

from isogloss import Client
from isogloss.errors import IsoglossError
from isogloss.mapping import map_languages
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support import crawls

POSTS = Path(__file__).parents[2] / "examples" / "located_posts.csv"


def test_the_command_leaves_a_corpus_to_train_on(cli, tmp_path):
    found = cli("map", POSTS, "--name", "posts", "--output", tmp_path, "--json")
    english = {
        row["country"]: row["words"] for row in found["countries"] if row["language"] == "en"
    }
    stored = cli("show", "corpora/posts-en", "--json")
    assert {size["variety"]: size["words"] for size in stored["varieties"]} == english
    by_city = cli("corpus", tmp_path / "en.jsonl", "--variety", "city", "--json")
    assert "Windhoek" in [size["variety"] for size in by_city["varieties"]]
    assert "isogloss train --corpus posts-en" in cli("map", POSTS, "--name", "posts")


@pytest.mark.parametrize("options", [[], ["--only-countries", "SG"]], ids=["texts", "none kept"])
def test_the_report_draws_the_map(cli, tmp_path, options):
    found = cli("map", POSTS, *options, "--json")
    cli("report", f"language-maps/{found['id']}", "--output", tmp_path / "map.html")
    page = (tmp_path / "map.html").read_text("utf-8")
    assert "Not near any city" in page
    assert (
        ("Namibia" in page) == ("<svg" in page.partition("Where the words are")[2]) != bool(options)
    )


def test_output_never_replaces_a_file_that_is_being_mapped(cli, tmp_path):
    (tmp_path / "en.jsonl").write_text("mine")
    assert "overwrite" in cli("map", tmp_path / "en.jsonl", "--output", tmp_path, status=2)


def test_files_in_the_inbox_need_no_upload(client, tmp_path):
    settings = Settings(home=tmp_path)
    inbox = Path(settings.store_location, "inbox")
    for name in ("crawl/a.csv", "crawl/b.csv", "crawl/.hidden", "crawl2/c.csv"):
        (inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (inbox / name).write_bytes(POSTS.read_bytes())
    with local_client(settings) as own:
        found = own.language_maps.create(inbox=["crawl"]).wait()
        with pytest.raises(IsoglossError, match="nothing at"):
            own.language_maps.create(inbox=["../crawl"])
    assert [file.file for file in found.files] == ["crawl/a.csv", "crawl/b.csv"]
    assert found.countries == client.language_maps.create(POSTS).wait().countries


def test_a_map_is_exported_with_its_corpora(client, tmp_path):
    maps = client.language_maps
    found = maps.create(POSTS).wait()
    copy = maps.import_(maps.export(found.id, tmp_path / "map.zip"), name="copy")
    saved = maps.download_corpus(copy.id, "en", tmp_path / "en.jsonl")
    assert len(saved.read_bytes().splitlines()) == found.corpora[0].texts
    with pytest.raises(IsoglossError, match="no corpus for 'ru'"):
        maps.download_corpus(copy.id, "ru", tmp_path / "ru.jsonl")


def test_a_map_stores_its_text_once_and_gives_it_back_whole(tmp_path):
    written = map_languages(POSTS, folder=tmp_path / "library").corpus_file("en").read_bytes()
    with local_client(Settings(home=tmp_path / "home")) as own:
        maps = own.language_maps
        found = maps.create(POSTS).wait()
        stored = b"".join(p.read_bytes() for p in tmp_path.glob("home/artifacts/*/*/*/*"))
        for line in written.splitlines():
            assert stored.count(json.loads(line)["text"].encode()) == 1
        assert maps.download_corpus(found.id, "en", tmp_path / "a.jsonl").read_bytes() == written
        exported = maps.export(found.id, tmp_path / "map.zip")
        maps.delete(found.id)
        copy = maps.import_(exported)
        assert maps.download_corpus(copy.id, "en", tmp_path / "b.jsonl").read_bytes() == written


def test_a_part_that_fails_names_its_file(client, tmp_path):
    (tmp_path / "other.csv").write_text("body,url\nwords,a.fr\n")
    with pytest.raises(IsoglossError, match=r"other\.csv has no column 'text'"):
        client.language_maps.create(POSTS, tmp_path / "other.csv").wait()


def test_two_workers_map_a_crawl_as_one_does_and_a_model_learns_from_it(
    data, servers, client, tmp_path
):
    with gzip.open(data / "text/dslcc/pt.jsonl.gz") as file:
        rows = list(map(json.loads, file))
    records = [
        crawls.response(
            f"https://www.site{i % 21}.{'com.br' if row['variety'] == 'BR' else 'pt'}/{i}",
            crawls.page("Subscribe to our newsletter today", html.escape(row["text"])),
        )
        for i, row in enumerate(rows[:3000])
    ]
    records += [records[0], crawls.response("https://example.com/", crawls.page(rows[0]["text"]))]
    files = [crawls.write(tmp_path / f"{i}.warc.gz", records[i::8]) for i in range(8)]

    servers.redis()
    for _ in range(2):
        servers.worker("--slots", 1)
    with Client(servers.serve().url) as remote:
        found = remote.language_maps.create(*files, name="crawl").wait()
        model = remote.models.train(corpus="crawl-pt", name="mapped").wait()
        unseen = [
            " ".join(r["text"] for r in rows[3000:] if r["variety"] == v) for v in ("PT", "BR")
        ]
        assert [p.variety for p in remote.models.predict("mapped", unseen)] == ["PT", "BR"]
        assert remote.corpora.get("crawl-pt").groups == 42
    assert model.evaluation.weighted_f1 > 0.9

    assert found.records == 3002 == found.texts + sum(row.texts for row in found.dropped)
    assert found.texts > 2950
    assert found.lines_removed == 3000
    alone = client.language_maps.create(*files).wait()
    apart = {"id", "name", "created", "corpora"}
    assert found.model_dump(exclude=apart) == alone.model_dump(exclude=apart)
