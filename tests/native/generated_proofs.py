"""Writes small rule files at the edges of what the code generator proves.

Each is a common idiom that has a fast route, or a near miss for which that route would be wrong. A game is an entry of
`GAMES`, in which each `<name>` stands for one of the `PHRASES` of that name, drawn afresh. A `<Name>` is drawn once for
the whole game. Phrases are separated by line breaks or by `;;`, and one that is repeated is likelier.
"""

import re

from tests.native.generated_proofs_phrases import PHRASES

_HEAD = """rulelang 1
game "Proofs"
players <Players>
board { <Board> }
neutral piece Rock
"""
_PIECES = """piece Man { move play: <move>; move jump: <jump><piece_rule> }
piece King <like>{ move play: <move>; move jump: <jump> }
"""
_STONES = "piece Man\npiece King\n"
_ANIMALS = """piece Man { let rank: 1; move play: <Animal_ways> -> (<footing> | take (enemy where <wins>)) }
piece King like Man { let rank: 2<swimmer> }
piece Cat like Man { let rank: 3 }
piece Dog like Man { let rank: 4<swimmer> }
piece Fox like Man { let rank: 5 }
rule grow when mover in c1: become Cat then become Dog then become Fox
"""
# Each value is written into the position, where the engines' results are compared.
_NOTES = "".join(f"site mark seen_{n}\nrule see_{n}: set seen_{n} to <found>\n" for n in range(4))
_NOTES += "".join(f"counter sum_{n}\nrule add_{n}: set sum_{n} to abs(<total>)\n" for n in range(3))

GAMES = {
    "overlap": _PIECES + "turn: <alternatives>\n<some_rule>\n<some_forbid>\n<ending>",
    "stones": _STONES + "turn: <stone_turn>\n<stone_rule>\n<stone_forbid>\n<stone_ending>\n<stone_ending>",
    "parts": _PIECES + "turn: <parts>\n<some_rule>\n<some_forbid>\n<ending>",
    "checks": _PIECES + "let check: <check>\nturn: <checked_turn>\n<some_rule>\n<check_forbid>\n<check_ending>",
    "forks": _PIECES + "turn: <first>\nrule early: <fork>\nrule late<when>: <effect>\n<some_forbid>\n<ending>",
    "rows": _PIECES + "turn: <row_turn>\n<some_rule>\n<stone_ending>\n<stone_ending>\n<ending>",
    "erasers": _PIECES + "turn: <erased>\nrule early<when>: <eraser>\n<some_rule>\n<ending>",
    "chains": _PIECES + "turn: <chain_turn>\n<some_rule>\n<some_forbid>\n<ending>",
    "tiers": _PIECES + 'turn: <tiers>\n<some_rule>\nforbid "one" when <test>\n<ending>',
    "go": _STONES + "turn: <go_turn>\n<go_capture>\n<go_rule>\n<go_forbid>\n<stone_ending>",
    "towers": "piece Man { move play: <tower_move> }\npiece King like Man\n"
    "turn: <tower_turn>\n<tower_rule>\n<some_forbid>\n<tower_ending>",
    "placements": _STONES + "turn: <placements>\n<stone_rule>\n<some_forbid>\n<stone_ending>",
    "paths": "".join(f"piece {kind} {{ move play: <free_move>; move jump: <jump> }}\n" for kind in ("Man", "King"))
    + "let check: <check>\nturn: <checked_turn>\n<path_forbid>\n<check_ending>",
    "values": _PIECES + "turn: <first>\n" + _NOTES + "<ending>",
    "draughts": "piece Man { move play: <path>; move jump: <short_jump><piece_rule> }\n"
    "piece King { move play: <path>; move jump: <long_jump> }\n"
    "turn: <chain_turn>\n<some_rule>\n<some_forbid>\n<ending>",
    "mills": _PIECES + "turn: <mill_turn>\n<some_rule>\nrule mill when <mill>: <mill_fork>\n<some_forbid>\n<ending>",
    "animals": _ANIMALS + "turn: <animal_turn>\n<some_rule>\n<some_forbid>\n<ending>",
    "loops": "piece Man { move play: <ways> -> empty; move jump: <loop> }\npiece King like Man\n"
    "turn: <loop_turn>\n<some_rule>\n<some_forbid>\n<ending>",
    "race": "piece Man { move run(n): <run> }\npiece King like Man\nmove play(n): <runner>\n"
    "turn: <race_turn>\n<tower_rule>\n<tower_ending>",
    "sowing": "let holes: <holes>\nturn: <sowing_turn>\n<sowing_rule>\n<sowing_rule_two>\n<sowing_ending>",
}
PROOF_STYLES = [*GAMES, "parts", "values", "values"]  # a prime number of them, so that other things vary apart

# What a game declares if it uses the word.
_DECLARATIONS = {
    "tag": "mark tag",
    "spot": "site mark spot",
    "score": "counter score",
    "phase": "shared counter phase",
    "die": "dice die: <die_faces>",
    "high": "dice high, low: 1..3",
}
_SOWING_HEAD = """rulelang 1
game "Proofs"
players <Players>
board { <sowing_board> }
neutral piece Rock
setup neutral: <seeds> Rock anywhere except a1
"""


class ProofAuthor:
    """`choose` picks one of a list."""

    def __init__(self, choose):
        self.choose = choose
        self.fixed = {}

    def game(self, style):
        if style in ("animals", "loops", "race"):
            self.fixed["Board"] = self.draw(f"{style}_board")
        text = self.expand((_SOWING_HEAD if style == "sowing" else _HEAD) + GAMES[style] + "\n<limit>\n")
        players = [player.split()[0] for player in self.fixed["Players"].split(", ")]
        lines = [line for word, line in _DECLARATIONS.items() if re.search(rf"\b{word}\b", text)]
        if style != "sowing":
            lines += self.list_setups(text, players, is_bare=GAMES[style].startswith(_STONES))
        text += self.expand("\n".join(lines))
        if len(players) == 1:
            text = text.replace("their ", "")
        return "".join(f"{line}\n" for line in text.splitlines() if line)

    def list_setups(self, text, players, is_bare):
        """Every board has a1, b1, c1 and c2. How many pieces a player starts with decides among some routes."""
        lines = []
        for player, pieces in zip(players, ["Man <white_men>, King b1", "King c2<black_men>", "Man c1"], strict=False):
            entries = [pieces] * (not is_bare) + ["2 Man in reserve, 1 King in reserve"] * ("reserve" in text)
            lines += [f"setup {player}: {', '.join(entries)}"] * bool(entries)
        return lines

    def expand(self, text):
        return re.sub(r"<(\w+)>", lambda found: self.draw(found[1]), text)

    def draw(self, name):
        if name in self.fixed:
            return self.fixed[name]
        phrases = [phrase.strip() for phrase in re.split(r"\n|;;", PHRASES[name.lower()].strip())]
        phrase = self.expand(self.choose(phrases)).replace("~", " ").replace("NOTHING", "")
        if name[0].isupper():
            self.fixed[name] = phrase
        return phrase
