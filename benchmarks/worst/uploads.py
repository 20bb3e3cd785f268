"""Requests about files that take the most memory to open."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import xlsxwriter

from benchmarks.worst.invented import prose
from benchmarks.worst.meter import Heavy, post
from isogloss import Client, limits


def of_files(client: Client, folder: Path, share: float) -> Iterator[Heavy]:
    """Each file is about this `share` of its limit."""
    for name, file in {
        "a sheet with a far cell": _far_cell(folder / "far.xlsx"),
        "the most shared strings": _shared_strings(folder / "strings.xlsx", share),
        "an ods sheet with a far cell": _far_ods_cell(folder / "far.ods"),
        "a JSON array on one line": _json_array(folder / "array.json", share),
        "the widest table": _widest(folder / "wide.csv"),
        "the longest cells": _longest_cells(folder / "long.csv", share),
    }.items():
        upload = client.uploads.create(file).id
        for route in "preview", "profile":
            yield post(f"{route} {name}", f"uploads/{upload}/{route}")
    yield Heavy("the kind of that file", f"uploads/{upload}/exported", status=422)
    line, file = "She is not going to tell them anything.\n", folder / "sentences.csv"
    file.write_text("text\n" + line * (int(share * limits.REQUEST_BYTES) // len(line) - 1), "utf-8")
    upload = client.uploads.create(file).id
    yield post("rewrite the largest table", "rewrites/table", upload=upload, into=["US-AAE", "IN"])


def _far_cell(path: Path) -> Path:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "One"])
        sheet.write("AU1048576", "stray")
    return path


def _shared_strings(path: Path, share: float) -> Path:
    """Excel keeps each distinct text once, in a table that is read before any cell."""
    with xlsxwriter.Workbook(small := path.with_stem("small")) as book:
        book.add_worksheet().write_column(0, 0, ["text", "One", "Two"])
    block = "".join(f"<si><t>{prose(200, seed)}</t></si>" for seed in range(5000)).encode()
    with (
        zipfile.ZipFile(small) as source,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in source.namelist():
            start, end, _ = source.read(name).partition(b"</sst>")
            with archive.open(name, "w") as file:
                file.write(start)
                blocks = int(share * limits.WORKBOOK_BYTES) // len(block) - 1 if end else 0
                file.writelines([block] * blocks)
                file.write(end)
    return path


def _far_ods_cell(path: Path) -> Path:
    def row(text: str, before: str = "") -> str:
        cell = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p>'
        return f"<table:table-row>{before}{cell}</table:table-cell></table:table-row>"

    gap = '<table:table-row table:number-rows-repeated="1048573">'
    gap += "<table:table-cell/></table:table-row>"
    far = row("stray", '<table:table-cell table:number-columns-repeated="46"/>')
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {names}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{row("text")}{row("One")}{gap}{far}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def _json_array(path: Path, share: float) -> Path:
    record = b'{"text":"a"},'
    path.write_bytes(b"[" + record * (int(share * 2e7)) + b"{}]")
    return path


def _widest(path: Path) -> Path:
    header, row = (",".join(f"{start}{n}" for n in range(limits.COLUMNS)) for start in "cv")
    path.write_text(header + f"\n{row}" * 300, "utf-8")
    return path


def _longest_cells(path: Path, share: float) -> Path:
    text = prose(limits.TEXT_CHARACTERS - 1) + "😀"  # which makes each character take four bytes
    with path.open("w", encoding="utf-8") as file:
        file.writelines(["text,variety\n", *[f"{text},a\n"] * round(60 * share)])
    return path
