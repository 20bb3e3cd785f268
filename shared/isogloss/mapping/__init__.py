"""Language mapping (Dunn, section 2.1): from web pages and posts to corpora labelled by place."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.mapping.language_map import LanguageMap, map_languages, merge
    from isogloss.mapping.surveying import survey

__all__ = ["LanguageMap", "map_languages", "merge", "survey"]

__getattr__ = exports(
    __name__, language_map=["LanguageMap", "map_languages", "merge"], surveying=["survey"]
)
