"""List the forms of a lexicon that the corpora and the counts do not bear out.

Run it as `python -m scripts.starters.check_lexicon LANGUAGE`. The commonest false friends come
first. Building a model weakens them all the same, but the table should say what is true.
"""

import sys

from scripts.starters.markers import SHARES, weighed_forms
from scripts.starters.recipes import RECIPES


def main() -> None:
    (language,) = sys.argv[1:]
    print("form\tvarieties\tstrength\tshare kept\ta million words at home\tabroad")
    for form in sorted(weighed_forms(language, RECIPES[language]), key=lambda form: -form.outside):
        marker, kept = form.marker, form.share / SHARES[form.marker.strength]
        if form.listed and kept < 1:
            rates = f"{form.inside * 1e6:.0f}\t{form.outside * 1e6:.0f}"
            print(
                f"{form.text}\t{' '.join(marker.varieties)}\t{marker.strength}\t{kept:.1f}\t{rates}"
            )


if __name__ == "__main__":
    main()
