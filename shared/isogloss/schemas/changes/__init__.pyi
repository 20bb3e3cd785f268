from .studies import ChangeOptions as ChangeOptions
