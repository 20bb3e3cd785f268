"""A report that can be saved."""

from pathlib import Path

from isogloss.display import Page
from isogloss.outputs import write_file
from isogloss.reports.content import Contents


class Report(Contents):
    """The contents of a report, which become HTML only when that is asked for."""

    def html(self) -> str:
        from isogloss.reports.document import render

        return render(self)

    def _repr_html_(self) -> str:
        return Page(self.html())._repr_html_()

    def save(self, path: str | Path) -> None:
        """Write the HTML file."""
        write_file(path, self.html().encode())
