"""Files of games for the fuzzer to damage, each with its suffix. Between them they have all of the formats' syntax."""

MOVETEXTS = [
    (
        "pgn",
        """\
% a line for another program
[Event "A \\"match\\""]
[White "Player"]
[Black "Player"]
[Result "1-0"]
[SetUp "1"]
[FEN "4k3/1P6/8/8/8/8/8/4K2R w K - 3 40"]

{before} 40. O-O! $1 (40. Rh8+ Kd7 (40... Ke7) 41. Kd1) 40... Kd7 ; to the end
41. b8=N+ {[%clk 0:01:00]} Kc7 1-0

[Variant "Crazyhouse"]
[FEN "4k3/8/8/8/8/8/8/4K3[Pn] w - - 0 1"]
1. P@e4 N@f3+ *
""",
    ),
    (
        "pdn",
        """\
[GameType "20,W,10,10,N2,0"]
[Result "1-1"]
[FEN "W:WK46:BK6,15."]
1. 46-41 6-1 2. 41-46 01-06 3. 46-41 6-1 4. 41-46 1-6 5. 46 - 41 1-1
[Black "Player"]
1. 11-15 22-18 2. 15x22!(?) 25x18 2-0
1. c3-d4 d6-c5 2. b2-c3 c7-d6 *
""",
    ),
    ("pdn", '[RuleFile "giveaway"]\n[Termination "resigned"]\n1. 9-13 0-1\n[GameType "25"][RuleOptions "draws=idf"] *'),
    ("pgn", '[Result "21-43"]\n1. F5 D6\n2. C5 F4\n\n[Variant "Othello"]\n1. F5 33-31\n'),
    ("txt", "# some openings\nf5d6c3\nF5 F6 E6 33-31\nf5f6d3g5h5h4f7h6pae7\n"),
    ("txt", "1. d1-c1 d3-c3\n2. d2-c2\n"),
]
TREES = [
    (
        "sgf",
        """\
(;FF[4]GM[1]CA[UTF-8]SZ[5]KM[6.5]HA[2]PB[Player]PW[a \\] b]RE[W+R]
AB[aa:ab][dd]AW[cc];AE[ab]PL[W]C[a comment]
;W[ba]LB[aa:A](;B[tt];W[ab];B[];W[];B[ee])(;B[bb]))
(;SZ[3];B[aa];B[bb];W[cc])
""",
    ),
    ("sgf", "(;GM[11]SZ[3]RE[B+];B[a2];W[swap-pieces];B[b2];W[resign])\n(;GM[11]SZ[3]AB[a1:a2];W[swap-sides];W[c3])"),
    ("sgf", "(;EV[hex.1]SZ[3]SO[littlegolem];W[ab];B[swap];W[cc])"),
]
