from .language_map import LanguageMap as LanguageMap
from .language_map import map_languages as map_languages
from .language_map import merge as merge
from .surveying import survey as survey
