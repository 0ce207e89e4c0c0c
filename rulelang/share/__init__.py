"""A game as one page that plays offline. `docs/sharing.md` says how it is made."""

from rulelang.share.page import write_page

__all__ = ["write_page"]
