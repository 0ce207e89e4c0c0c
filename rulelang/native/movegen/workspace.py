"""How generated code divides `work`, after its header."""

from rulelang.runtime.machine import HEADER

MAY_BE_OVER = HEADER  # not 0 if an ending may hold in a playout's position; in memory it takes no register

BUCKET_BITS = 11
BUCKETS = MAY_BE_OVER + 1  # the hash table of a playout's positions; it lasts from call to call

MOST_JUMPS = 256  # in the chains of one position, before they are left to the general code
CHAINS = BUCKETS + (1 << BUCKET_BITS)  # two words for each chain
FRAMES = CHAINS + 2 * (MOST_JUMPS + 2)
FRAME_WORDS = 8

FREE = FRAMES + FRAME_WORDS * (MOST_JUMPS + 64 + 2)  # a playout's positions, and then the scratch memory
