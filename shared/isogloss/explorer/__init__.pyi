from .atlas import AtlasExplorer as AtlasExplorer
from .change import ChangeExplorer as ChangeExplorer
