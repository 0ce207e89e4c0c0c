"""Help with writing rules, for any editor: diagnostics and their fixes, completion, hover, navigation and renaming.

Make a `Document` for each state of a text, and ask it. Nothing here compiles native code.
"""

from rulelang.assist.answers import (
    Block,
    Completion,
    Completions,
    Depth,
    Edit,
    Fix,
    Focus,
    Heading,
    Hover,
    Note,
    Place,
    Problem,
    RenameError,
    Signature,
)
from rulelang.assist.document import Document
from rulelang.syntax.abandoning import Abandoned, abandon_when

__all__ = [
    "Abandoned",
    "Block",
    "Completion",
    "Completions",
    "Depth",
    "Document",
    "Edit",
    "Fix",
    "Focus",
    "Heading",
    "Hover",
    "Note",
    "Place",
    "Problem",
    "RenameError",
    "Signature",
    "abandon_when",
]
