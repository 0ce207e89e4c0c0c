"""How generated code divides `work`, after its header."""

from rulelang.runtime.machine import HEADER

MAY_BE_OVER = HEADER  # not 0 if an ending may hold in a playout's position; in memory it takes no register

BUCKET_BITS = 11
BUCKETS = MAY_BE_OVER + 1  # the hash table of a playout's positions; it lasts from call to call

FREE = BUCKETS + (1 << BUCKET_BITS)  # a playout's positions, and then the scratch memory
