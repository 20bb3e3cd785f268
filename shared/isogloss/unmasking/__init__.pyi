from .curve import unmask as unmask
