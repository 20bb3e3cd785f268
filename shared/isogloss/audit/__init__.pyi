from .auditing import Audit as Audit
from .auditing import audit as audit
from .comparison import compare as compare
from .guise.probing import matched_guise as matched_guise
from .junit import junit_xml as junit_xml
from .systems.calling import Caller as Caller
