"""No output replaces an input, and a file that is filled in keeps what was typed."""

import re
from pathlib import Path

import pytest

import isogloss
import isogloss_services
from isogloss import phonetics
from isogloss.errors import ConflictError, InputError
from isogloss.explorer import AtlasExplorer
from isogloss.files import as_sources
from isogloss.outputs import protecting
from isogloss.reports.views import save_map
from isogloss.tables import MISMATCHES, SAMPLE, open_table, refilling, write_table

EXAMPLES = Path(__file__).parents[2] / "examples"
EXPORTS = Path(__file__).parents[1] / "frozen" / "0.1.0" / "exports"


@pytest.fixture
def texts(tmp_path):
    (path := tmp_path / "texts.csv").write_text("text,variety\nThe lorry is here.,GB\n")
    yield path
    assert path.read_text() == "text,variety\nThe lorry is here.,GB\n"


def read(path):
    with open_table(path, guarded=True) as table:
        return [list(table.columns), *(list(cells) for _, cells in table)]


@pytest.mark.parametrize("other", ["texts.csv", "./sub/../texts.csv", "soft.csv", "hard.csv"])
def test_a_command_refuses_an_input_by_any_path(cli, texts, tmp_path, monkeypatch, other):
    monkeypatch.chdir(tmp_path)
    Path("sub").mkdir()
    Path("soft.csv").symlink_to(texts)
    Path("hard.csv").hardlink_to(texts)
    assert "is an input" in cli("predict", "en", "--input", texts, "--output", other, status=2)
    assert "is an input" in cli("audit", texts, "--junit", other, status=2)


def test_a_file_in_a_folder_that_was_read_is_spared(texts):
    with protecting(), pytest.raises(InputError, match="is an input"):
        write_table(
            texts, ["name"], ([source.name] for _ in [1] for source in as_sources(texts.parent))
        )
    assert list(texts.parent.iterdir()) == [texts]


def test_the_client_spares_what_it_uploaded_unless_it_wrote_that(client, texts, tmp_path):
    stored = client.predictions.create("en", texts).wait()
    with pytest.raises(InputError, match="is an input"):
        client.predictions.save(stored.id, texts)
    client.predictions.import_(client.predictions.export(stored.id, tmp_path / "own.zip"))
    client.predictions.export(stored.id, tmp_path / "own.zip")


def test_the_library_spares_what_it_read_unless_it_wrote_that(tmp_path):
    content = (EXAMPLES / "valley.tsv").read_bytes()
    (path := tmp_path / "valley.tsv").write_bytes(content)
    atlas = phonetics.measure(phonetics.read_wordlist(path, coordinates=EXAMPLES / "valley.kml"))
    for write in (phonetics.write_matrix, phonetics.write_word_distances):
        with pytest.raises(InputError, match="is an input"):
            write(atlas, path)
    for ending in ("csv", "svg", "geojson"):
        (link := path.with_suffix(f".{ending}")).symlink_to(path)
        with pytest.raises(InputError, match="is an input"):
            save_map(AtlasExplorer(atlas), link)
    assert path.read_bytes() == content

    phonetics.write_matrix(atlas, own := tmp_path / "matrix.csv")
    distances = read(own)
    phonetics.write_matrix(atlas, own, words=True)
    assert read(own) != distances


def test_commands_and_the_client_write_only_through_the_guard():
    folders = (
        Path(isogloss.__file__).with_name("client"),
        Path(isogloss_services.__file__).with_name("cli"),
    )
    raw = re.compile(r'(?<!draft)\.(write_text\(|write_bytes\(|open\("[wax])| open\(.*"[wax]b?"')
    files = [path for folder in folders for path in folder.rglob("*.py")]
    assert [path.name for path in files if raw.search(path.read_text("utf-8"))] == []


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "secret.csv").touch(0o600)
    write_table(path, ["a"], [[1]])
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_a_larger_sample_keeps_the_labels_and_notes_typed_so_far(cli, tmp_path, ending):
    cli("import", EXPORTS / "audits.inferred.zip")
    path = tmp_path / f"sample.{ending}"
    cli("audit-sample", "inferred", "--output", path, "--size", 3)
    header, *rows = read(path)
    typed = [[*rows[0][:-1], "Hill", ""], [*rows[1], "=unsure"], [*rows[2], ""]]
    write_table(path, [*header, "My note"], typed)
    cli("audit-sample", "inferred", "--output", path, "--size", 5)
    assert read(path)[:4] == [[*header, "My note"], *typed]
    assert len(read(path)) == 6


def test_decisions_and_rows_of_ones_own_outlast_a_new_study(cli, tmp_path):
    study = "change", EXAMPLES / "coast_recordings.tsv"
    study += "--older", 1985, "--newer", 2010, "--tables", tmp_path
    path = tmp_path / "mismatches.csv"
    path.write_text("Site;Word;Decision\nJorsum;goat;include\n;wind;exclude\n", "utf-8-sig")
    for more in ((), ("--decisions", path)):
        cli(*study, *more)
        header, *rows = read(path)
        decided = {(*row[:2], row[header.index("decision")]) for row in rows}
        assert {("Jorsum", "goat", "include"), ("", "wind", "exclude")} < decided


@pytest.mark.parametrize(
    ("form", "content"),
    [
        (SAMPLE, b"row,text,variety\n1,another table's text,GB\n"),
        (SAMPLE, b"row,text,variety\n1,caf\xe9,GB\n"),
        (MISMATCHES, b"site,word,my decision\na,b,include\n"),
    ],
)
def test_a_file_that_cannot_be_merged_is_left_alone(tmp_path, form, content):
    (path := tmp_path / "form.csv").write_bytes(content)
    key = form[0].key
    with pytest.raises(ConflictError, match="left as it is"), refilling(path, form) as draft:
        write_table(draft, [*key, "text", form[0].blank], [[*"1" * len(key), "new", ""]])
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]
