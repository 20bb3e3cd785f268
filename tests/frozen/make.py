"""Made the files in `0.1.0/`. It is written for commit 6f09543, and is run from that checkout:

.venv/bin/python make.py NEW_FOLDER
"""

import csv
import html
import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client

EXAMPLES = Path("examples")
TOWNS, LETTERS = EXAMPLES / "town_notes.csv", EXAMPLES / "village_letters.csv"
TEXTS = [
    "The bairns drove the kye down to the beck.",
    "The farmer is after mending the old gate, and he gave it to us.",
    "That narrow ladder needs cleaned. She sent it them behind this quarry.",
    "Didn’t the CAFÉ’s wee lum smoke in 1985? 🙂 @ashby #kirk https://example.org/wynd",
    "A equipa apanhou o comboio de manhã e chegou à cidade antes do almoço.",
    "ok",
]
REPORTED = {"audits", "changes", "comparisons", "distance-matrices", "evaluations"}
REPORTED |= {"language-maps", "models", "similarities", "unmaskings"}


def read(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def store_results(client, scratch):
    """Store every kind, and yield each result that is to be frozen."""

    def train(name, *files, **options):
        return client.models.train(*files, name=name, **options).wait()

    yield client.corpora.create(TOWNS, name="towns").wait()
    yield client.corpora.create(LETTERS, name="letters").wait()
    yield client.taggers.train(EXAMPLES / "village_tagged.conllu", name="village").wait()
    small = {"max_constructions": 200}
    yield client.grammars.learn(LETTERS, name="village", tagger="village", **small).wait()
    yield client.densities.create("village", LETTERS, name="village").wait()

    yield train("ngrams", corpus="towns", sample_words=20)
    yield train("unigrams", corpus="towns", features="unigrams", sample_words=20)
    yield train("function-words", corpus="letters", features="function-words", sample_words=20)
    yield train(
        "constructions",
        corpus="letters",
        features="constructions",
        grammar="village",
        sample_words=20,
    )
    lists = [
        {"text": row["text"], "varieties": [row["variety"]] if n % 5 else ["Hill", "Lake"]}
        for n, row in enumerate(read(LETTERS))
    ]
    yield train("label-lists", write(scratch / "lists.jsonl", lists))

    texts = write(scratch / "texts.jsonl", [{"text": t, "n": str(n)} for n, t in enumerate(TEXTS)])
    yield client.predictions.create("ngrams", texts, keep=["n"], name="texts").wait()
    yield client.evaluations.create("unigrams", folds=3, name="folds").wait()
    yield client.unmaskings.create("unigrams", rounds=3, name="towns").wait()
    yield client.similarities.create("unigrams", resamples=10, name="towns").wait()
    groupings = EXAMPLES / "town_groupings.csv"
    yield client.comparisons.groupings(groupings, TOWNS, name="groupings").wait()
    yield client.comparisons.feature_sets(corpus="letters", folds=3, name="sets", **small).wait()
    yield client.language_maps.create(EXAMPLES / "located_posts.csv", name="posts").wait()

    valley = EXAMPLES / "valley.tsv"
    yield client.wordlists.create(valley, coordinates=EXAMPLES / "valley.kml", name="valley").wait()
    yield client.cost_tables.learn(wordlist="valley", name="valley").wait()
    yield client.distance_matrices.create(wordlist="valley", costs="valley", name="valley").wait()
    yield client.changes.create(
        EXAMPLES / "coast_recordings.tsv",
        older="1985",
        newer="2010",
        sites=EXAMPLES / "coast_sites.csv",
        name="coast",
    ).wait()

    outputs = EXAMPLES / "filter_outputs.csv"
    yield client.audits.create(outputs, threshold=0.5, name="plain").wait()
    pairs = read(EXAMPLES / "review_pairs.csv")
    for n, row in enumerate(pairs):  # an invented system, which is wrong on every seventh row
        other = "negative" if row["label"] == "positive" else "positive"
        row["prediction"] = row["label"] if n % 7 else other
    paired = write(scratch / "pairs.jsonl", pairs)
    yield client.audits.create(paired, reference="standard", name="paired").wait()
    unknown = [{k: v for k, v in row.items() if k != "variety"} for row in read(outputs)]
    yield client.audits.create(
        write(scratch / "unknown.jsonl", unknown),
        threshold=0.5,
        probability={"Moor": "p_moor"},
        reference="Hill",
        metric=["false_positive_rate"],
        name="inferred",
    ).wait()


def questions(kind):
    """The requests that read a result's files: a path below the result's, and any body to POST."""
    texts = {"inputs": TEXTS}
    return {
        "models": [("predict", texts), ("predict", texts | {"explain": True})],
        "predictions": [("rows?format=jsonl", None)],
        "taggers": [("tag", texts)],
        "grammars": [("match", texts), ("classes", None)],
        "language-maps": [("corpora/en", None)],
        "wordlists": [("inventory", {})],
        "cost-tables": [("table?format=csv", None)],
        "distance-matrices": [("distances", None)],
        "changes": [("tables/observations?format=csv", None)],
    }.get(kind, [])


def parsed(response):
    media_type = response.headers["content-type"]
    if "csv" in media_type:
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))
    if media_type.partition(";")[0] == "application/json":
        return response.json()
    return [json.loads(line) for line in response.content.splitlines()]


def shown(pattern, markup):
    return [html.unescape(re.sub("<.*?>", "", x)) for x in re.findall(pattern, markup, re.S)]


def answers_of(send, result):
    url = f"/v1/{result.kind}/{result.id}"
    asked = questions(result.kind)
    if (result.kind, result.name) == ("audits", "inferred"):
        asked = [("sample?format=jsonl&size=20", None)]
    found = {"fields": send("GET", url).json(), "requests": []}
    for path, body in asked:
        response = send("GET" if body is None else "POST", f"{url}/{path}", json=body)
        found["requests"].append({"path": path, "body": body, "answer": parsed(response)})
    if result.kind in REPORTED:
        page = send("GET", f"{url}/report").text
        header = page.partition("<header>")[2].partition("</header>")[0]
        labels, values = shown("<dt>(.*?)</dt>", header), shown("<dd>(.*?)</dd>", header)
        found["report"] = {
            "headlines": dict(zip(labels, values, strict=True)),
            "tables": [
                [shown(r"<t[dh]\b.*?>(.*?)</t[dh]>", row) for row in table.split("<tr>")[1:]]
                for table in re.findall("<table>.*?</table>", page, re.S)
            ],
        }
    return found


def freeze(target, scratch):
    (target / "exports").mkdir(parents=True)
    with local_client(Settings(home=scratch / "home")) as client:
        send = client.connection.send
        results = {}
        for result in list(store_results(client, scratch)):
            results[f"{result.kind}/{result.name}"] = answers_of(send, result)
            export = target / "exports" / f"{result.kind}.{result.name}.zip"
            client.results(result.kind).export(result.id, export)
        upload = client.uploads.create(EXAMPLES / "town_groupings.csv")
        key = client.keys.create("throwaway", scopes=["admin"])
        answers = {
            "results": results,
            "upload": send("GET", f"/v1/uploads/{upload.id}").json(),
            "preview": send("POST", f"/v1/uploads/{upload.id}/preview", json={}).json(),
            "operations": send("GET", "/v1/operations").json()["items"],
            "keys": send("GET", "/v1/keys").json()["items"],
        }
        client.backup.save(target / "backup.zip")
    (target / "key.txt").write_text(key.key + "\n")
    (target / "answers.json").write_text(json.dumps(answers, ensure_ascii=False) + "\n", "utf-8")
    shutil.make_archive(str(target / "store"), "zip", scratch / "home")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        freeze(Path(sys.argv[1]), Path(folder))
