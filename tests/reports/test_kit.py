"""What every report shares: the file, the figures and the maps."""

import base64
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from isogloss.errors import NotFoundError
from isogloss.reports import Figure, Mark, Note, Report, Section, Table, charts, palette
from isogloss.reports.drawing import name_marks, picture
from isogloss.reports.wording import listed, shown
from isogloss.tables import open_table

AWKWARD = ["<script>alert(1)</script>", "$\\frac{$", "=1+1", "a-->b\x01", "_x", "مصر", "t͡ʃɛ̃ː"]


def figure(draw, size=(3, 2)):
    return Figure("test", "Title", "Caption", draw, Table(["a"], []), size)


def awkward_figure():
    def draw(canvas):
        axes = canvas.subplots()
        charts.bars(axes, AWKWARD, range(len(AWKWARD)))
        name_marks(axes.scatter(range(len(AWKWARD)), range(len(AWKWARD))), AWKWARD)
        charts.legend(canvas, dict.fromkeys(AWKWARD, palette.BLUE))

    numbers = Table(["label", "verdict"], lambda: ([label, Mark(label)] for label in AWKWARD))
    return Figure("awkward", AWKWARD[0], AWKWARD[0], draw, numbers)


def report(*blocks, text="Words"):
    return Report(
        title=text,
        finding=f"Finding {text}",
        sections=[Section(text, blocks), Section("Nothing here", [None]), None],
        method=[f"Method {text}"],
        settings={"cost": 1e-6, "reading": {text: text, "unset": None}},
        data={"digest": "0123abc"},
        headlines={text: text},
        notes=[text],
    )


def test_a_report_runs_from_its_finding_to_its_digest():
    html = report("A paragraph").html()
    order = ["Finding Words", "A paragraph", "Method Words", "1e-06", "reading.Words", "0123abc"]
    assert [html.index(part) for part in order] == sorted(html.index(part) for part in order)
    assert "Nothing here" not in html
    assert "unset" not in html


def test_users_text_is_never_markup():
    text = AWKWARD[0]
    table = Table([text, "b"], [[text, Mark(text, "bad")], [text * 3, [text]]], f'">{text}')
    blocks = text, Note(text), table, replace(table, folded=True), awkward_figure()
    html = report(*blocks, text=text).html()
    assert html.count("<script") == 1  # its own
    assert "&lt;script&gt;alert(1)" in html


def test_an_svg_is_well_formed_and_names_its_marks():
    svg = ElementTree.fromstring(picture(awkward_figure(), "svg"))
    titles = [title.text for title in svg.iterfind(".//{*}title")]
    assert titles == [label.replace("\x01", "\ufffd") for label in AWKWARD]


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF")])
def test_a_figure_is_saved_by_its_ending(tmp_path, ending, start):
    awkward_figure().save(tmp_path / f"figure.{ending}")
    content = (tmp_path / f"figure.{ending}").read_bytes()
    assert content.startswith(start)
    assert b"tip:" not in content


def test_a_figures_numbers_are_in_the_file_and_are_no_formulas(tmp_path):
    embedded = re.search(r'base64,([^"]*)">CSV', report(awkward_figure()).html())[1]
    (tmp_path / "numbers.csv").write_bytes(base64.b64decode(embedded))
    assert "\n'=1+1,'=1+1\n" in (tmp_path / "numbers.csv").read_text()
    with open_table(tmp_path / "numbers.csv", guarded=True, nfc=False) as table:
        assert table.read("verdict")["verdict"] == AWKWARD


def test_an_unknown_figure_names_the_known_ones():
    with pytest.raises(NotFoundError, match="It has: awkward"):
        report(awkward_figure()).figure("other")


def test_threads_draw_the_same_bytes_and_leave_the_callers_style_alone():
    curve = figure(lambda canvas: canvas.subplots().semilogx([1, 1000], [0, 1]))
    alone = picture(curve, "svg")
    with matplotlib.rc_context({"font.size": 30}), ThreadPoolExecutor(4) as pool:
        assert set(pool.map(picture, [curve] * 4, ["svg"] * 4)) == {alone}
        assert matplotlib.rcParams["font.size"] == 30


def test_arabic_is_joined_and_runs_right_to_left():
    def drawn(text):
        return picture(figure(lambda canvas: canvas.text(0.1, 0.5, text), (1, 0.4)), "png")

    # The override sets the letters' joined forms from left to right, last letter first.
    assert drawn("مصر") == drawn("\u202d\ufeae\ufebc\ufee3")
    assert drawn("مصر") != drawn("\u202d\ufee3\ufebc\ufeae")


def test_categories_stay_apart_without_red_or_green_cones():
    # Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
    protan = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
    deutan = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
    linear = np.array([to_rgb(palette.colour(index)) for index in range(20)]) ** 2.2
    for vision in (np.eye(3), protan, deutan):
        seen = np.clip(linear @ np.transpose(vision), 0, 1) ** (1 / 2.2)
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.08
    assert len({(s["marker"], s["linestyle"]) for s in map(palette.line, range(28))}) == 28


def test_values_are_written_for_people():
    assert [shown(v) for v in (None, np.nan, True, np.int64(1200), -0.5)] == [
        *("–", "–", "yes", "1,200", "−0.500")
    ]
    assert shown(-0.00001, "+.1%") == "0.0%"
    assert [listed("abcde"[:n], 3) for n in (1, 3, 5)] == ["a", "a, b and c", "a, b and 3 more"]
