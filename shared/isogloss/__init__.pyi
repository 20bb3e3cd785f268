from .client import Client as Client
from .client.asynchronous import AsyncClient as AsyncClient
from .errors import IsoglossError as IsoglossError
