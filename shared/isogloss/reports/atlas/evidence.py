"""The sections of an atlas's report that its reader asks for: a word, and a pair of sites."""

from isogloss.explorer.atlas import AtlasExplorer
from isogloss.reports.content import Block, Section, Table
from isogloss.reports.maps import map_figure
from isogloss.reports.wording import shown


def word_section(explorer: AtlasExplorer, word: str | None, pattern: str | None) -> Section:
    geometry, blocks = explorer.ground.geometry, list[Block]()
    if word:
        blocks.append(map_figure("word-map", geometry, explorer.map(word=word)))
    if pattern:
        blocks.append(map_figure("share-map", geometry, explorer.map(word=word, pattern=pattern)))
    if word and (forms := explorer.word(word).forms):
        columns = map(str, range(1, len(forms[0].segments or ()) + 1))
        rows = [(form.form, form.sites, *(form.segments or ())) for form in forms]
        blocks.append(Table(["Form", "Sites", *columns], rows, "Every form", folded=len(rows) > 20))
    return Section("The chosen forms", blocks)


def pair_section(explorer: AtlasExplorer, first: str, second: str) -> Section:
    pair = explorer.alignments(first, second)
    rows = [(word.word, *word.sides(), word.distance) for word in pair.words]
    caption = f"Their distance, {shown(pair.distance)}, by word" if rows else ""
    table = Table(
        ["Word", pair.first, pair.second, "Distance"], rows, caption, folded=len(rows) > 40
    )
    return Section(f"{pair.first} and {pair.second}", [table if rows else "No word is shared."])
