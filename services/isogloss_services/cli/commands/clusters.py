"""Find the dialect areas in a stored distance matrix, and the words that mark them."""

from typing import Any

import click

from isogloss.schemas.phonetics.atlases import Analysis, AnalysisOptions
from isogloss_services.cli.flags import flags
from isogloss_services.cli.session import Session, with_session
from isogloss_services.cli.terminal import cell, say, table, warn


@click.command()
@click.argument("matrix")
@click.option("--geojson", metavar="FILE", help="Write the sites and their results, for a GIS.")
@flags(AnalysisOptions)
@with_session
def command(session: Session, matrix: str, geojson: str | None, options: dict[str, Any]) -> None:
    matrices = session.client.distance_matrices
    analysis = matrices.analyse(matrix, **options)
    if geojson:
        matrices.geojson(matrix, geojson, **options)
    session.show(analysis, _present)


def _present(analysis: Analysis) -> None:
    table(
        ["Cluster", "Sites", "Centre", "Support", "Stability", "Characteristic forms"],
        [
            (
                *(c.cluster, len(c.sites), c.centre, c.support, c.stability),
                [f"{word.word} [{word.forms[0].form}]" for word in c.words if word.forms],
            )
            for c in analysis.clusters
        ],
    )
    others = [s for s in analysis.sites if s.site != analysis.options.reference_site]
    near = sorted(
        (s.reference_distance, s.site) for s in others if s.reference_distance is not None
    )
    listed = ", ".join(f"{site} ({distance:.3f})" for distance, site in near[:5])
    say(f"Most like {analysis.options.reference_site}: {listed or 'none'}.")
    say(f"Variance explained by MDS, cumulatively: {cell(analysis.layout.variance_explained)}.")
    if trend := analysis.geography:
        plain, logged = cell(trend.correlation), cell(trend.log_correlation)
        say(f"Correlation with kilometres: {plain}; with their logarithm: {logged}.")
    warn(*analysis.notes)
