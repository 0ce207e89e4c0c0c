"""What a variant inherits of a `notation` block, and what the block leaves alone."""

import re

import pytest

from rulelang.check import bundled_games, read_game
from rulelang.errors import Source
from rulelang.game.inner import rules_of
from rulelang.model.sites import NONE
from rulelang.records.rule_words import fingerprint
from tests.notation.variants import assert_reads_back, bundled, variant

ALL = ("san", "uci", "fen")


def notation(base, lines=""):
    return rules_of(variant(base, lines)).notation


def letters(base, lines):
    game = variant(base, lines)
    return {game.kinds[kind]: letter for kind, letter in rules_of(game).notation.letters.items()}


@pytest.mark.parametrize(
    ("base", "lines", "notations"),
    [
        (
            "chess",
            'drop Pawn, passing, chance_gone; drop "fifty moves"\nsetup White: King e1\nsetup Black: King e8',
            ALL,
        ),
        ("chess", "drop King.castle, King.king_moved, Rook.rook_moved, castling\nturn: play", ALL),
        (
            "chess",
            'drop check, King.castle, "checkmate", "leaves the King in check", Pawn.chance_barred\nturn: play',
            ALL,
        ),
        ("chess", "players Red, Blue", ALL),
        ("chess", "let notation: a3\nrule sat when mover in notation: again", ALL),
        ("chess", "notation { style: none }", ()),
        ("chess", "notation { style: tafl }", ("tafl",)),
        ("english", "dice die: 1..2\nturn: require die > 0 then usual", ()),
        ("english", "piece King { move climb: any -> onto own }\nturn: usual | climb", ("pdn",)),
        (
            "english",
            "board { grid 6 x 9 along diagonal on dark }\nsetup White: Man a1\nsetup Black: Man a9",
            ("pdn", "fen"),
        ),
        ("othello", "players White, Black, Red\nreplace move wait: pass", ()),
        ("go", "drop option size, komi", ()),
    ],
)
def test_what_no_longer_fits_falls_away_quietly(base, lines, notations):
    game = variant(base, lines)
    assert game.notations == notations
    assert_reads_back(game.start(), game.start().legal_moves()[:2])


def test_a_let_that_is_no_longer_a_test_of_check_is_left_out():
    lines = """
        replace let check: any -> empty
        drop King.castle, "checkmate", "leaves the King in check", Pawn.chance_barred
        turn: play"""
    found = notation("chess", lines)
    assert (found.check, found.castles) == (None, 0)
    assert found.castling != NONE


def test_renamed_players_keep_their_sides():
    game = variant("english", "players Cream, Red")
    assert game.start().write("fen") == bundled("english").start().write("fen")


def test_a_new_piece_gets_a_free_letter():
    pieces = "piece Kirin like Queen; piece Quaker like Queen; piece Ápis like Queen; piece 象 like Queen"
    found = letters("chess", f"{pieces}\nsetup White: usual, Kirin a3, Quaker b3, Ápis c3, 象 d3")
    assert [found[kind] for kind in ("King", "Kirin", "Quaker", "Ápis", "象")] == ["K", "I", "U", "A", "C"]


def test_every_kind_that_a_game_may_have_gets_a_letter():
    pieces = "".join(f"piece Kind_{number}\n" for number in range(58))
    sites = [f"{file}{rank}" for rank in range(9, 17) for file in "abcdefgh"]
    setup = ", ".join(f"Kind_{number} {site}" for number, site in zip(range(58), sites, strict=False))
    game = variant("chess", f"board {{ grid 8 x 16 }}\n{pieces}setup Black: usual, {setup}")
    assert game.position(game.start().write("fen")) == game.start()


def test_a_variant_may_take_an_inherited_letter():
    found = letters("chess", 'piece Rider like Rook\nsetup White: usual, Rider a3\nnotation { letters: Rider "R" }')
    assert (found["Rider"], found["Rook"]) == ("R", "O")


def test_an_entry_may_name_what_only_an_option_declares():
    lines = """
        option camels: none, some
        if camels = some { piece Camel like Knight; setup White: usual, Camel a3 }
        notation { letters: Camel "L" }"""
    assert "L7" in variant("chess", lines).with_options({"camels": "some"}).start().write("fen")


def test_only_a_games_own_tags_name_it():
    assert rules_of(bundled("crazyhouse")).notation.has_own_tags
    assert (notation("chess").tags[1], notation("chess").has_own_tags) == ("Standard", False)
    assert notation("chess", 'notation { tag: "Mine" }').has_own_tags


def test_what_an_sgf_file_sets():
    go, hex_ = notation("go"), notation("hex")
    assert (go.sites, go.size, go.usual_size, go.komi) == ("letters", "size", 19, "komi")
    assert (hex_.sites, hex_.swap, hex_.swap_options) == ("names", "swap", {"swap": "allowed"})


def test_naming_a_mark_in_the_block_keeps_the_bases_amendments():
    game = variant("chess", "notation { en_passant: passing }")
    assert rules_of(game).sources[1].text == read_game("chess")[0].text


@pytest.mark.parametrize("name", ["chess", "russian", "hex"])
def test_a_fingerprint_passes_over_the_block(name):
    text = bundled_games()[name].read_text(encoding="utf-8")
    without, blocks = re.subn(r"(?m)^notation \{[^}]*\}", "", text)
    assert blocks == 1
    assert fingerprint((Source(name, text),)) == fingerprint((Source(name, without),))


def test_a_fingerprint_keeps_a_name_that_is_spelt_like_the_block():
    first, second = (f'rulelang 1; game "G"; let far: any -> \n notation {{{count}}}' for count in (2, 3))
    assert fingerprint((Source("g", first),)) != fingerprint((Source("g", second),))
