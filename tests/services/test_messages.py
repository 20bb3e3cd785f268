"""Errors and notes name an option as each reader would give it."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import Mock

import click
import httpx
import pytest

import isogloss
import isogloss_services
from isogloss.client import Client
from isogloss.corpus import read_corpus
from isogloss.errors import InputError, IsoglossError, NotFoundError
from isogloss.reports.content import Contents, Note, Section
from isogloss.reports.document import render
from isogloss.schemas.audits.options import AuditOptions
from isogloss.schemas.audits.systems import System
from isogloss.schemas.base import Options
from isogloss.schemas.tables import TableOptions
from isogloss_services.cli import main as entry
from isogloss_services.cli import terminal
from isogloss_services.kit.settings import read_settings

LIBRARY, SERVICES = (Path(package.__file__).parent for package in (isogloss, isogloss_services))


@pytest.fixture(scope="module")
def strings():
    """The text of every string outside the command line, apart from docstrings and descriptions."""
    found = []
    for path in [*LIBRARY.rglob("*.py"), *SERVICES.rglob("*.py")]:
        if not path.is_relative_to(SERVICES / "cli"):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            keywords = (node for node in nodes if isinstance(node, ast.keyword))
            docstrings |= {node.value for node in keywords if node.arg == "description"}
            found += [
                (f"{path.name}:{node.lineno}", ast.unparse(node))
                for node in nodes
                if isinstance(node, ast.Constant | ast.JoinedStr)
                if node not in docstrings
            ]
    return found


def below(kind):
    return [each for child in kind.__subclasses__() for each in (child, *below(child))]


def flags_of(command):
    own = {flag for parameter in command.params for flag in parameter.opts}
    names = command.list_commands(None) if isinstance(command, click.Group) else []
    return own.union(*(flags_of(command.get_command(None, name)) for name in names))


def test_no_message_holds_a_flag(strings):
    flag = re.compile(r"(?<![^ (`'\"])--[a-z{]")
    operators = re.compile("`isogloss keys [^`]*`")  # keys are first made on the command line
    assert not [at for at, text in strings if flag.search(operators.sub("", text))]


def test_only_operators_are_told_to_run_a_command(strings):
    commands = set(entry.isogloss.list_commands(None)) - {"keys", "serve", "worker"}
    told = re.compile(rf"isogloss ({'|'.join(commands)})(['`)]| [A-Z{{-]| [a-z]+[`)])")
    assert not [each for each in strings if told.search(each[1])]


def test_every_option_in_a_message_is_a_field_and_has_a_flag(strings):
    for path in (LIBRARY / "schemas").rglob("[a-z]*.py"):
        import_module(".".join(path.relative_to(LIBRARY.parent).with_suffix("").parts))
    fields = {name for schema in below(Options) for name in schema.model_fields}
    named = {(at, name) for at, text in strings for name in re.findall("`([a-z_.]+)`", text)}
    assert len(named) > 50
    assert not [(at, name) for at, name in named if not fields >= set(name.split("."))]
    spellings = {terminal.flag(name) for _, name in named}
    # A report's own options go by --set, and these others are arguments.
    others = {"--other", "--wordlist", "--wordlists", "--groupings", "--table"}
    assert not {flag for flag in spellings if flag[0] == "-"} - flags_of(entry.isogloss) - others


def test_every_pattern_is_put_in_words():
    for path in [*LIBRARY.rglob("*.py"), *SERVICES.rglob("*.py")]:
        declared = r"\b(Field|Query|Path|Header|StringConstraints)\([^)]*\bpattern=(?!shaped\()"
        assert not re.search(declared, path.read_text("utf-8")), path


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "my `sheet` posts.csv"
    path.write_text("words,a `header` b\nGood morning,GB\n")
    return path


@pytest.fixture
def fails(home, monkeypatch, capsys):
    """Run a command as the shell does, and return its complaint."""

    def run(*words):
        monkeypatch.setenv("ISOGLOSS_HOME", str(home))
        monkeypatch.setattr(sys, "argv", ["isogloss", *map(str, words)])
        monkeypatch.setattr(entry, "gc", Mock())  # its tuning is for a process of its own
        with pytest.raises(SystemExit):
            entry.main()
        return capsys.readouterr().err

    return run


MISSING = (
    "'my `sheet` posts.csv' has no column 'text', only 'words', 'a `header` b'. "
    "Name the column with {}."
)


def test_python_names_a_keyword(posts, client):
    with pytest.raises(InputError, match=re.escape(MISSING.format("`text`"))):
        read_corpus(posts)
    with pytest.raises(InputError, match=re.escape(MISSING.format("`reading.text`"))):
        client.corpora.create(posts).wait()


def test_a_failed_job_names_a_field_over_http_and_a_flag_in_a_command(posts, server, http, fails):
    assert MISSING.format("--text") in fails("corpus", posts)
    assert MISSING.format("--text") in fails("corpus", posts, "--url", server.url)
    failed = http.get("/v1/operations").json()["items"][0]
    assert failed["error"]["detail"] == MISSING.format("`reading.text`")
    assert "column with --text." in fails("operations", "wait", failed["id"], "--url", server.url)


def test_a_note_names_a_flag_in_a_command(cli):
    assert "set --notation to xsampa" in cli("align", "pa5", "p@t")


def test_a_step_is_a_route_a_method_or_a_command(http, client, fails):
    assert "(`GET /v1/cost-tables`)" in http.get("/v1/cost-tables/none").json()["detail"]
    with pytest.raises(NotFoundError, match=re.escape("(`client.cost_tables.list()`)")):
        client.cost_tables.get("none")
    assert "(`isogloss list cost-tables`)" in fails("show", "cost-tables/none")
    assert "(`isogloss costs learn WORDLIST" in fails("align", "pa", "ba", "--costs", "pmi")


def test_a_report_uses_plain_words():
    note = "“a `text` b” is short. Lower `sample_words`, or list them (`GET /v1/models`)."
    sections = [Section("Notes", [note, Note(note)])]
    page = render(
        Contents(
            title="", finding=note, notes=[note], sections=sections, method=[], settings={}, data={}
        )
    )
    assert page.count("“a `text` b” is short. Lower “sample words”, or list them.") == 4


@pytest.mark.parametrize(
    "message",
    [
        f"""The system's class {"it's `text` here"!r} is rare.""",
        f"""The class {'''a "b" c' `text` d'''!r} is rare.""",
        "“The `text` one” and \u2068a `text` b\u2069 differ.",
        "There is no `text`.csv in Hawai`i.",
        "As 0.1.0 stored it: give --notation ipa.",
    ],
)
def test_the_rest_of_a_message_stays_as_it_is(message):
    assert terminal.spelt(f"{message} Lower `sample_words`.") == f"{message} Lower --sample-words."


@pytest.mark.parametrize(
    ("schema", "fields", "sentence"),
    [
        (TableOptions, {"header": 10**6}, "`header` must be at most 10,000."),
        (TableOptions, {"header": "x"}, "`header` must be a whole number."),
        (TableOptions, {"decimal": ";"}, "`decimal` must be '.' or ','."),
        (TableOptions, {"column_names": ["a", 1]}, "Item 2 of `column_names` must be text."),
        (TableOptions, {"a `sheet` b": 1}, "There is no option 'a `sheet` b'."),
        (AuditOptions, {"rename": {"A b": 1}}, "The entry 'A b' of `rename` must be text."),
        (System, {"key_header": "a b"}, "`key_header` must be a header's name, such as X-Api-Key."),
        (System, {"template": "{"}, "`template` must be valid JSON."),
        (System, {}, "A system needs its address, in `system.url`."),
    ],
)
def test_refused_options_get_a_plain_sentence(schema, fields, sentence):
    for make in (lambda: schema(**fields), lambda: schema.model_validate(fields)):
        with pytest.raises(InputError) as caught:
            make()
        assert str(caught.value) == sentence


def test_each_interface_spells_a_refusal(http, client, posts, fails, monkeypatch):
    need = "must be tab, or one character that is not a quote."
    body = {"uploads": ["none"], "reading": {"delimiter": "ab"}}
    assert http.post("/v1/distance-matrices", json=body).json()["detail"] == (
        f"`reading.delimiter` {need}"
    )
    assert http.get("/v1/models?limit=0").json()["detail"] == "`limit` must be at least 1."
    assert http.post("/v1/corpora", json=[]).json()["detail"].startswith("The request must be a")
    with pytest.raises(InputError, match=f"^`reading.delimiter` {need}$"):
        client.corpora.create(posts, reading={"delimiter": "ab"})
    assert f"--delimiter {need}" in fails("corpus", posts, "--delimiter", "ab")
    assert "--system-rate must be more than 0." in fails("audit", posts, "--system-rate", 0)
    monkeypatch.setenv("ISOGLOSS_JOB_SLOTS", "0")
    monkeypatch.setenv("ISOGLOSS_ADMIN_KEY", "short")
    with pytest.raises(InputError) as caught:
        read_settings()
    assert str(caught.value) == (
        "ISOGLOSS_ADMIN_KEY must have 24 or more characters. ISOGLOSS_JOB_SLOTS must be at least 1."
    )


def test_another_programs_answer_is_no_validation_error():
    transport = httpx.MockTransport(lambda _: httpx.Response(200, text="<html>"))
    client = Client("http://localhost", transport=transport)
    with client, pytest.raises(IsoglossError, match="Check its URL"):
        client.models.get("en")
