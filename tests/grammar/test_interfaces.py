"""Grammars through the commands, the client and HTTP."""

import pytest

from isogloss import Client
from isogloss.errors import InputError, LimitError, NotFoundError
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client

MOOR = "The farmer is after mending the old gate. The kettle needs washing. She gave him the lamp."


@pytest.fixture(scope="module", autouse=True)
def stored(cli, letters, treebank):
    cli("tagger", "train", treebank, "--name", "tags")
    cli("grammar", "learn", letters, "--name", "village", "--tagger", "tags")


def test_reading_a_grammar(cli, client, letters):
    assert "needs" in cli("grammar", "constructions", "village", "--search", "needs")
    listed = cli("grammar", "constructions", "village", "--limit", 0, "--json")
    assert [c["id"] for c in listed] == list(range(client.grammars.get("village").constructions))
    assert "SEM-SYN" in cli("grammar", "classes", "village")
    matches = cli("grammar", "match", "village", MOOR, "--json")
    assert all(m["notation"] == listed[m["construction"]]["notation"] for m in matches)
    assert client.features.count([MOOR], grammar="village").counts.sum() == len(matches) > 0
    assert "No construction matches" in cli("grammar", "match", "village", "Hm.")
    assert cli("tagger", "tag", "tags", "She mended it.") == "She/PRON mended/VERB it/PRON\n"
    assert len(cli("grammar", "density", "village", letters, "--json")["varieties"]) == 3


def test_a_file_is_matched_in_parts_and_one_huge_text_is_refused(cli, client, letters):
    assert len(cli("grammar", "match", "village", "--input", letters, "--json")) == 150
    assert client.taggers.tag("tags", [" " * 400_000] * 3) == [[], [], []]
    with pytest.raises(LimitError, match="characters to annotate"):
        client.grammars.match("village", ["word " * 200_000])


def test_export_and_import_as_one_file(cli, client, tmp_path):
    for kind, name in (("grammars", "village"), ("taggers", "tags")):
        cli("export", f"{kind}/{name}", "--output", tmp_path / "one.zip")
        cli("import", tmp_path / "one.zip", "--name", "copy")
    assert client.grammars.match("copy", [MOOR]) == client.grammars.match("village", [MOOR])
    assert client.taggers.tag("copy", [MOOR]) == client.taggers.tag("tags", [MOOR])


def test_conllu_is_learned_with_its_own_tags(cli, treebank, tmp_path):
    sentences = treebank.read_text().split("\n\n")[:-1]
    file = tmp_path / "long.conllu"
    with file.open("w") as out:
        for copy in range(10):
            for sentence in sentences:
                rows = sentence.split("\n")[1:-1]
                out.write(
                    "\n".join([*rows, f"{len(rows) + 1}\t{copy}\t_\tNUM" + "\t_" * 6]) + "\n\n"
                )
    assert cli("grammar", "learn", file, "--json")["word_classes"] == "tagged"
    assert cli("grammar", "learn", file, "--no-tags", "--json")["word_classes"] == "induced"


def test_training_learns_a_grammar_from_the_training_split(cli, client, letters):
    model = cli("train", letters, "--name", "own", "--features", "constructions", "--json")
    assert model["evaluation"]["weighted_f1"] > 0.7
    assert client.grammars.get(model["grammar"]).words < 0.85 * model["corpus_summary"]["words"]
    scores = cli("evaluate", "own", "--folds", 4, "--json")
    assert scores["weighted_f1"] == model["evaluation"]["weighted_f1"]
    assert scores["cross_validation"]["folds"] == 4


def test_options_that_do_not_go_together(client, letters):
    with pytest.raises(InputError, match="goes with constructions"):
        client.models.train(letters, grammar="village", features="unigrams")
    with pytest.raises(InputError, match="learned already"):
        client.models.train(letters, grammar="village", method="frequency")
    with pytest.raises(NotFoundError):
        client.grammars.learn(letters, tagger="missing")
    with pytest.raises(InputError, match="CxG-1 is learned by frequency"):
        client.comparisons.feature_sets(letters, cxg1="village").wait()


def test_a_model_outlives_its_grammar_and_tagger_in_both_modes(servers, letters, treebank):
    with local_client(Settings(home=servers.settings["home"])) as local:
        local.taggers.train(treebank, name="t").wait()
        local.grammars.learn(letters, name="g", tagger="t").wait()
        model = local.models.train(letters, name="m", grammar="g", cost=10).wait()
        assert "held-out text included" in model.notes[-1]
        before = local.models.predict("m", [MOOR], explain=True, decline=False)
        (matches,) = local.grammars.match("g", [MOOR])
        local.grammars.delete("g")
        local.taggers.delete("t")
        local.grammars.learn(letters, name="g", method="frequency").wait()
        assert local.evaluations.create("m").wait().weighted_f1 == model.evaluation.weighted_f1
    assert before[0].variety == "Moor"
    assert before[0].spans
    for span in before[0].spans:
        assert span.construction in {m.notation for m in matches if m.start <= span.start < m.end}
    featurizer = servers.serve("featurizer")
    with Client(servers.serve("classifier", featurizer_url=featurizer.url).url) as split:
        assert split.models.predict("m", [MOOR], explain=True, decline=False) == before


def test_the_six_feature_sets_side_by_side(cli, letters):
    found = cli("compare-features", letters, "--folds", 4, "--cost", 10, "--json")
    rows = {candidate["name"]: candidate for candidate in found["candidates"]}
    assert set(rows) == {"function-words", "CxG-1", "CxG-2", "unigrams", "bigrams", "trigrams"}
    means = [row["cross_validation"]["weighted_f1"]["mean"] for row in rows.values()]
    assert means == sorted(means, reverse=True)
    assert rows["CxG-2"]["held_out"]["weighted_f1"] > rows["CxG-2"]["chance"]["weighted_f1"] + 0.3
    assert len(rows["CxG-1"]["density"]["varieties"]) == 3


def test_a_set_that_cannot_run_says_why_and_the_others_go_on(cli, letters, tmp_path):
    short = tmp_path / "short.csv"
    short.write_text("".join(letters.read_text().splitlines(True)[:40]))
    printed = cli("compare-features", short, "--folds", 2, "--language", "xx")
    assert "CxG-2: There are only" in printed
    assert "function-words: " in printed
    assert "trigrams" in printed


def test_plain_http(http, remote, letters):
    remote.grammars.learn(letters, name="over-http").wait()
    url = "/v1/grammars/over-http"
    first = http.get(f"{url}/constructions", params={"limit": 2}).json()
    second = http.get(f"{url}/constructions", params={"limit": 2, "after": first["next"]}).json()
    assert [c["id"] for c in first["items"] + second["items"]] == [0, 1, 2, 3]
    assert http.get(f"{url}/constructions", params={"after": "x"}).status_code == 422
    answer = http.post(f"{url}/match", json={"inputs": [MOOR, ""]}).json()
    assert [bool(row) for row in answer["matches"]] == [True, False]
