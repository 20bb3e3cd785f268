"""Audit a system for gaps between varieties. A variety belongs to a text, not to a person."""

from typing import TYPE_CHECKING

from isogloss.lazy import exports

if TYPE_CHECKING:
    from isogloss.audit.auditing import Audit, audit
    from isogloss.audit.comparison import compare
    from isogloss.audit.junit import junit_xml
    from isogloss.audit.systems.calling import Caller

__all__ = ["Audit", "Caller", "audit", "compare", "junit_xml"]

__getattr__ = exports(
    __name__,
    auditing=["Audit", "audit"],
    comparison=["compare"],
    junit=["junit_xml"],
    **{"systems.calling": ["Caller"]},
)
