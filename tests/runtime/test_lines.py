"""A line counts its keys as a plain list does."""

import random

from rulelang.runtime import lines


def test_the_counts_stay_right_while_the_line_is_cut_and_its_buckets_double(monkeypatch):
    monkeypatch.setattr(lines, "_FEWEST_BUCKETS", 2)
    chance, keys, room = random.Random(1), [], 128
    line = lines.new_line([bytes(8)], room - 1)
    for _ in range(2000):
        if len(keys) == room or chance.random() < 0.005:
            del keys[chance.randrange(len(keys) + 1) * 9 // 10 :]
            lines.cut_line(line, len(keys))
        key = chance.randrange(40)
        lines.key_at(line, 1, len(keys))[0] = key
        keys.append(key)
        assert lines.chain_next(line, 1, 0) == keys.count(key)
    assert line.last_bucket == room - 1
