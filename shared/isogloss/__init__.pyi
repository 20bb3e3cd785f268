from .client import Client as Client
from .errors import IsoglossError as IsoglossError
