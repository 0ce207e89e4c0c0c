"""Rule files written at random.

The seeds below `FIRST_WIDE` give games in the core of the language, and tests may rely on what each of those has. From
there on, games also have parameters, names within a move, arithmetic, figures, leaps, reserves, history in `forbid`
and claims. From `FIRST_MIXED` on, they also have stacks, dice, and one to six players. From `FIRST_PROOFS` on, they are
small games at the edges of what the code generator proves.
"""

import random

from hypothesis import strategies as st

from tests.native.generated_core import STYLES, Author
from tests.native.generated_mixed import MIXED_STYLES, MixedAuthor
from tests.native.generated_proofs import PROOF_STYLES, ProofAuthor
from tests.native.generated_wide import WIDE_STYLES, WideAuthor

FIRST_WIDE = 1000
FIRST_MIXED = 1_000_000_000
FIRST_PROOFS = 2_000_000_000


def author_of(seed):
    """The class that writes a seed's game, and its styles."""
    if seed < FIRST_WIDE:
        return Author, STYLES
    if seed >= FIRST_PROOFS:
        return ProofAuthor, PROOF_STYLES
    return (WideAuthor, WIDE_STYLES) if seed < FIRST_MIXED else (MixedAuthor, MIXED_STYLES)


def style_of(seed):
    """Seeds in a row take the styles in turn."""
    _, styles = author_of(seed)
    return styles[seed % len(styles)]


def rule_file(seed):
    """The game of a seed."""
    author, _ = author_of(seed)
    return author(random.Random(seed).choice).game(style_of(seed))


@st.composite
def rule_files(draw):
    """Each choice is drawn, and so shrinks."""
    author, styles = author_of(draw(st.sampled_from([0, FIRST_WIDE, FIRST_MIXED])))
    return author(lambda choices: draw(st.sampled_from(choices))).game(draw(st.sampled_from(styles)))
