from .profiles import list_varieties as list_varieties
from .rewriter import rewrite as rewrite
from .rows import rewrite_file as rewrite_file
from .rows import write_rewritten as write_rewritten
