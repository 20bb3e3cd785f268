from .options import AuditOptions as AuditOptions
from .options import CorrectionOptions as CorrectionOptions
