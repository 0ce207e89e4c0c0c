"""The phrases of `generated_proofs.py`. A `~` is a space that is kept."""

_BOARDS = {
    "players": """
        White, Black ;; White, Black ;; White, Black ;; White, Black ;; White, Black ;; White, Black ;; White, Black
        White facing north, Black facing south, Red facing east ;; White facing north, Black facing east ;; White""",
    "board": """
        grid 3 x 3 ;; grid 4 x 4 ;; grid 4 x 3 ;; grid 5 x 4 ;; grid 4 x 4 along orthogonal ;; grid 3 x 2
        grid 4 x 3 along orthogonal ;; grid 4 x 4 along orthogonal | northwest ;; grid 5 x 5 on anywhere except (c3 d4)
        grid 4 x 4 along orthogonal; grid 4 x 4 along diagonal on dark ;; grid 8 x 8 ;; <odd_board> ;; <wide_board>
        hexagon 3 ;; grid 6 x 6 ;; grid 8 x 8 ;; <wide_board>""",
    "odd_board": """
        grid 3 x 3; arc: c1 east to a1 east, c2 east to a2 east ;; grid 4 x 4; arc mirrored: b1 south to a2 east
        grid 3 x 2 along orthogonal; ring a1 c3 c1 a3 ;; grid 3 x 3 along orthogonal; line c3 e3 g3; line c1 g1 g3""",
    "wide_board": """
        grid 9 x 8 ;; grid 13 x 5 along orthogonal ;; grid 3 x 23 ;; grid 12 x 11 along orthogonal ;; grid 17 x 16
        hexagon 6 ;; triangle 12 ;; grid 10 x 10 on anywhere except (c4..d5 h2)""",
    "limit": """
        NOTHING ;; NOTHING ;; NOTHING ;; NOTHING ;; draw "long" when moves >= 12 ;; draw "quiet" when quiet >= 5
        draw "again" when occurrences >= 2""",
    "white_men": "a1 ;; edge(south) except (b1 c1)",
    "black_men": "NOTHING ;; , Man anywhere except (edge(south) | c2) except dark",
    "die_faces": "1..2 ;; 0..2 weights 1 2 1 ;; 1..3",
}

_VALUES = {
    "ways": """
        any ;; any ;; any ;; orthogonal ;; orthogonal ;; forward ;; north ;; (east | west) ;; (north | east)
        (forward | sideways) ;; (any except south) ;; leap(2, 1) ;; (orthogonal | leap(2, 0))""",
    "links": "any ;; any ;; any ;; any ;; orthogonal ;; (north | east) ;; forward ;; (east | west)",
    "region": "dark ;; edge(any) ;; (a1 b1 c2) ;; edge(forward) ;; (anywhere except b1) ;; edge(west)",
    "men": """
        own ;; own ;; enemy ;; enemy ;; occupied ;; own Man ;; enemy King ;; Man ;; Rock ;; White ;; (own in tag)
        (enemy in <region>) ;; (own except spot) ;; (own | Rock)""",
    "prey": """
        enemy ;; enemy ;; enemy ;; enemy ;; occupied ;; enemy Man ;; (enemy except <region>) ;; own
        (enemy | Rock)""",
    "room": """
        empty ;; empty ;; empty ;; empty ;; (empty in <region>) ;; (empty except spot) ;; (<links> -> empty from own)
        (empty can <links> -> enemy) ;; (empty where count(any -> occupied from it) < 2) ;; anywhere""",
    "near": """
        (<ways> -> empty from mover) ;; (<ways> -> empty+ from mover) ;; <room> ;; (visited except mover)
        (empty where distance(it, mover) = 2)""",
    "kind": "Man ;; Man ;; Man ;; Man ;; King ;; Rock ;; (Man | King)",
    "number": """
        count(own) ;; count(<men>) ;; score ;; phase ;; die ;; count(any -> <men> from mover) ;; file(mover) mod 3
        count((straight | reverse) -> anywhere* -> occupied from mover) ;; 2""",
    "state": """
        count(own) > count(enemy) ;; count(<men>) >= 3 ;; <men> in <region> ;; no <men> ;; score = 0 ;; phase = 1
        <row> ;; <joined> ;; their (<men> can any -> enemy) ;; count(occupied) mod 2 = 0 ;; die = 1""",
    "test": """
        <state> ;; <state> ;; mover in <region> ;; mover in <region> ;; taken > 0 ;; taken = 0 ;; mover in King
        mover can <links> -> <men> ;; no (any -> <men> from mover) ;; captured King ;; visited in <region>""",
    "when": "NOTHING ;; NOTHING ;; ~when <test>",
    "side": """
        own ;; own ;; own ;; own ;; own ;; enemy ;; own Man ;; Man ;; (own | Rock) ;; occupied ;; empty
        (own in dark)""",
    "row": """
        in_a_row(3) ;; in_a_row(3) ;; in_a_row(4) ;; in_a_row(2) ;; <Side> can <links> -> <Side>{2}
        <side> can <ways> -> <side> -> <side> ;; own can any -> own -> empty ;; own can north -> own -> east -> own
        own can any -> own{2} in <region> ;; own where count(east -> own* from it) = 3 ;; own can any -> enemy+ -> own
        own can any -> own -> (left | right) -> own ;; own can any -> own -> reverse -> own -> own""",
    "joined": """
        (<Side> in edge(south)) can (<links> -> <Side>)+ in edge(north) ;; groups(<side>) = 1 ;; groups(own) >= 3
        group(edge(west), <side>) in edge(east) ;; (own in edge(backward)) can (<links> -> <side>)* in edge(forward)
        own where count((<links> -> <side>)* from it) = count(own) ;; count(group(first(own), <side>)) = count(own)
        group(edge(west), own) in group(edge(south), own) in group(c2, own) ;; own where count(group(it, own)) >= 3
        max(count(group(it, <side>)) over own) > 3 ;; (<links> -> own)+ from (<side> in a1 b1) and own in c2""",
    "starts": "<men> ;; <men> ;; mover ;; empty ;; first(own) ;; own King ;; <region> ;; (empty | mover)",
    "walk": """
        <ways> -> <side> ;; <ways> -> <side>+ ;; <ways> -> empty* -> <men> ;; (<links> -> <side>)*
        <ways> -> <side>{2}
        (<links> -> <side>)+ -> any -> <men> ;; (<links> -> <side>){1..3} ;; (any -> <side> -> <side>)+ ;; <path>
        <ways> -> <side>* -> (left | right) -> <side>+ ;; <ways> -> anywhere{<number>} -> <men> ;; <jump_path>
        ((north -> <side>) | (east -> <men> -> <side>))* ;; straight -> <side>* -> <men> ;; (leap(2, 1) -> <side>)*
        (<links> -> <side>)* -> <side> ;; <links> -> (<side> -> (straight | left))+ ;; <ways> -> <side>+ in <men>""",
    "it_number": """
        count(<walk> from it) ;; count(<links> -> <side> from it) ;; count(group(it, <side>)) ;; distance(it, <starts>)
        file(it) + rank(it) ;; count(any -> empty from group(it, <side>)) ;; if(it in <men>, 2, 1) ;; height(it)
        if(<it_test>, 1, 0) - count(any -> <men> from it)
        count(it in <men>) + count(<ways> -> <men> from it) ;; abs(file(it) - file(mover))""",
    "comparison": "= 0 ;; = 1 ;; = 2 ;; > 1 ;; < 3 ;; >= 4 ;; != 1 ;; = count(own) ;; <= score",
    "it_test": """
        <it_number> <comparison> ;; <it_number> <comparison> ;; it can <walk> ;; no (<walk> from it) in <men>
        (<it_test>) and (<it_test>) ;; (<it_test>) or (<state>) ;; group(it, <side>) in <region>
        their (it can <walk>)
        not (<it_test>) ;; if(<it_test>, <it_test>, <state>) ;; count(group(it, <Side>)) = count(<Side>)
        (<walk> from it) in <men> ;; (it except <men>) can <walk> ;; <it_number> + 2 * <it_number> <comparison>
        rank(it) = rank(<starts>) ;; it in <men> ;; it can <attack>""",
    "found": """
        (<starts> can <walk>) ;; (<walk> from <starts>) ;; (<starts> where <it_test>) ;; (<starts> where <it_test>)
        (<starts> in (<walk> from <starts>)) ;; (<starts> in their (<attack> from own)) ;; (<starts> can <attack>)
        (<Side> where count(group(it, <Side>)) = count(<Side>)) ;; (own can (<attack> then require no enemy King))
        (<found> | <found>) ;; (own can (<attack> then require <test>)) ;; <dead>""",
    "total": """
        sum(<it_number> over <starts>) ;; max(<it_number> over <starts>) ;; min(<it_number> over <starts>)
        groups(<side>)
        if(groups(<side>) <comparison>, 1, 0)
        count(<found>) ;; if(<state>, 1, 0) ;; if(<found>, 1, 0) ;; distance(<starts>, <starts>)""",
    "dead": """
        (own except (own can (<links> -> own)* -> <links> -> empty))
        (own except group(any -> anywhere from empty, own))
        (own except (own can (any -> own)* -> any -> empty)) ;; (own except (own can (any -> own)* -> any -> empty))
        (own except group(own can any -> empty, own)) ;; (own where no (any -> empty from group(it, own)))
        (own except (own can (any -> <side>)* -> any -> <room>)) ;; (own except (own can any -> empty))
        (own where count(any -> empty from group(it, own)) <= 1) ;; (own Man except group(edge(any), own))""",
}

_MOVES = {
    "land": "empty ;; empty ;; (empty | take <prey>) ;; (empty | take enemy) ;; take <prey> ;; (empty | remove <prey>)",
    "path": """
        <free_path> ;; <free_path> ;; <free_path>
        <ways> -> <land> ;; <ways> -> <land> ;; <ways> -> empty* -> <land> ;; <ways> -> empty* -> <land>
        <ways> -> empty+ ;; <ways> -> empty{1..2} ;; <ways> -> empty* -> occupied -> empty* -> take enemy
        <ways> -> <land> not in <region> ;; (<ways> -> occupied -> empty)+ ;; (<links> -> empty)+ not in mover
        any -> empty -> (slight left | slight right) -> <land> ;; orthogonal -> empty -> (left | right) -> <land>
        <ways> -> (empty | own){<number>} -> <land> ;; <ways> -> anywhere{die - 1} -> <land> ;; <ways> -> own* -> empty
        any -> empty* -> (empty except (empty can straight -> empty)) ;; (<links> -> empty){1..2}
        <ways> -> (empty | take enemy)+ ;; <ways> -> flip enemy -> empty ;; <ways> -> empty -> reverse -> empty
        <ways> -> ((empty -> empty) else <land>) ;; <ways> -> (empty except spot)+ ;; <ways> -> anywhere? -> <land>""",
    "move": """
        <path> ;; <path> ;; <path> ;; <path> ;; (<path>) | (<path>) ;; (<path>) | (<path>) ;; (<path>) else (<path>)
        (<path>) | (require <test> then <path>) ;; <path> then <edit> ;; go to <room> ;; <path> then try <effect>
        (<counted_move>) ;; (<counted_move>) ;; (<path>) | become King
        with start = mover: <path> then place <kind> on start""",
    "passed": "empty ;; empty ;; empty ;; anywhere ;; own ;; occupied ;; enemy ;; (empty | own) ;; (empty in <region>)",
    "leg": """
        <passed> ;; <passed> ;; <passed>* ;; empty* ;; <passed>+ ;; <passed>? ;; <passed>{2} ;; <passed>{0..3}
        take <prey> ;; (remove enemy)+ ;; (empty | take enemy) ;; <passed> -> <bend> ;; (<passed> -> <passed>)*""",
    "bend": "(left | right) ;; slight left ;; (slight left | slight right) ;; reverse ;; <ways> ;; (straight | right)",
    "free_path": """
        <ways> -> <leg> -> <land> ;; <ways> -> <leg> -> <land> ;; <ways> -> <leg> -> <leg> -> <land>
        <ways> -> empty* -> <land> ;; <ways> -> <leg> -> <land> in <region> ;; <ways> -> <land>""",
    "free_move": "<free_path> ;; <free_path> ;; (<free_path>) | (<free_path>) ;; require mover in <region> then <path>",
    "counted_move": """
        choose n in <least>..<number>: <ways> -> empty{n} -> <land> ;; <ways> -> empty{1..if(<test>, 2, 1)}
        choose n in <least>..<number>: <ways> -> anywhere{n - 1} -> <land> ;; choose d in <ways>: d -> empty+
        if(<test>, <ways>, <ways>) -> <land> ;; choose s in <near>: go to s then try remove every (any -> enemy from s)
        (<links> -> (own | take enemy) -> empty)+ ;; with k = <number>: <ways> -> empty{1..k}""",
    "least": "0 ;; 1 ;; 1 ;; 2",
    "jump_path": """
        <ways> -> take <prey> -> empty ;; <ways> -> remove <prey> -> empty ;; <ways> -> empty* -> take enemy -> empty+
        <ways> -> take enemy""",
    "jump": "<jump_path> ;; <jump_path> ;; <jump_path> ;; <links> -> empty then every straight -> (remove enemy)+",
    "like": "NOTHING ;; like Man~",
    "piece_rule": """
        NOTHING ;; NOTHING ;; NOTHING ;; NOTHING ;; ; rule crown when mover in <region>: become King
        ; rule crown when mover in edge(forward): become (King | Man)""",
    "edit": """
        set score to 1 ;; set phase to 1 - min(phase, 1) ;; set tag to (tag | mover) ;; set spot to mover ;; again
        set spot to visited ;; set score to score + taken ;; set score to score - 1 ;; become King ;; pass
        set spot to (spot | captured) ;; require <test> ;; set tag to nowhere""",
    "effect": """
        <edit> ;; <edit> ;; every <links> -> remove enemy -> own ;; every <links> -> flip enemy ;; remove every <men>
        every any -> (flip enemy)+ -> own ;; every <links> -> take enemy -> take enemy -> own ;; (<fork>)
        every <ways> -> empty* -> remove enemy ;; every <ways> -> <passed>* -> (take enemy)+ -> <men>
        remove every (any -> <men> from mover) ;; (<eraser>) ;; remove every their <dead> ;; keep captured""",
    "fork": """
        remove one <men> ;; remove one enemy ;; flip one enemy ;; become (Man | King) ;; place <kind> on <near>
        require <test> then remove one <prey> ;; remove one (enemy in <region>) else remove one enemy ;; <path>
        (<edit>) | (<edit>) ;; (remove one enemy)? ;; remove one enemy then remove one <men> ;; (<path>) by <men>
        choose n in 0..<number>: set score to n mod 3 ;; choose s in <men>: set spot to s ;; go to <room>
        choose d in <links>: every d -> remove <prey> ;; take one <prey> then take one <prey>""",
    "eraser": """
        remove every mover ;; remove one mover ;; become Man ;; go to first(empty) ;; set spot to nowhere ;; release
        set score to 0 ;; remove every Rock ;; remove every (mover | any -> occupied from mover) ;; flip every enemy
        remove every <men> ;; (each s in empty in <region>: place Man on s) ;; place Man on (visited except mover)
        remove every <dead> ;; set tag to nowhere ;; (while mover can east -> empty: east -> empty)
        (each s in King: (become Man) by s) ;; place <kind> on captured""",
    "some_rule": "NOTHING ;; NOTHING ;; rule last<when>: <effect>",
    "some_forbid": """
        NOTHING ;; NOTHING ;; NOTHING ;; forbid "some" when <test> ;; forbid "some" when (<test>) and (<test>)""",
    "ending": """
        lose "stuck" when stuck ;; win "state" when <state> ;; lose "state" when (<state>) and (<state>)
        win "far" when own in edge(forward) ;; lose "few" when count(own) < 1 ;; draw "idle" when since(play) > 3
        draw "both" when stuck or (<state>)""",
}

_TURNS = {
    "drop": """
        place <kind> on <room> ;; place <kind> on <room> ;; place Man on empty ;; place any from reserve on <room>
        place Man from reserve on <room> ;; (choose s in <room>: place <kind> on s)""",
    "first": """
        play ;; play ;; play ;; jump ;; <drop> ;; <drop> ;; (play | <drop>) ;; (play | jump) ;; ((<path>) by <men>)
        (jump else play) ;; (require <state> then play) ;; remove one <men>""",
    "option": """
        <first> ;; <first> ;; <first> ;; pass ;; (<first> then <edit>) ;; set score to 1 ;; flip one enemy
        (choose d in <links>: (d -> <land>) by own) ;; (<parts>) ;; (play by <men>)""",
    "alternatives": """
        <option> | <option> ;; <option> | <option> | <option> ;; <Option> | <Option> ;; play | play | <option>
        <Option> | (<Option> then <edit>) ;; (<option> | <option>) then (<edit> | <edit>)""",
    "tiers": """
        <option> else <option> ;; <option> else <option> else pass ;; (<option> else <option>) | <option>
        (<option> | <option>) else <option> ;; ((<first> then require <test>) else <option>) ;; try <first>
        <first> then (<effect> else <effect>) ;; most count(<men>) of <first> ;; (most taken of <first>) else <option>
        (<option> else <option>) | (<option> else <option>) ;; (<first> then <effect>) else <option>""",
    "parts": """
        play then place <kind> on <near> ;; play then place Rock on <near> ;; <first> then (<fork>) ;; play then play
        <first> then release then <first> ;; play then release then try play ;; <first> then try (<fork>) ;; play{1..2}
        <drop> then (<path>) ;; <first> then <first> ;; <drop> then <drop> ;; play then (<path>) by <men>
        (choose s in <men>: remove every (s | <links> -> <men> from s)) ;; (play then release){2}
        (choose d in <links>: each s in own: (d -> empty) by s then release) ;; <first> then (<effect>)?
        play then (choose s in <near>: set spot to (spot | s)) ;; <drop> then play by own
        (choose n in 1..<number>: (<ways> -> empty{n}) by own) ;; (choose n in 0..score: <first> then set phase to n)
        (choose s in <men>: choose d in <links>: (d -> <land>) by s then set spot to s)""",
    "erased": "<first> ;; <first> ;; <parts> ;; <alternatives> ;; <first> then <edit> ;; <placements>",
    "chain_turn": """
        chain jump else play ;; jump+ | play ;; (most taken of chain jump) else play ;; chain jump | <drop>
        (most (taken, count(captured King)) of jump+) else play ;; play then try chain jump ;; jump{1..2} else play
        (chain jump then <edit>) else <option> ;; play then jump* ;; chain (jump then <edit>) else play""",
    "placements": """
        <drop> then <drop> ;; place Man on empty then place Man on empty ;; <drop> then place <kind> on <near>
        (place Man on <room>){1..2} ;; <drop> | <drop> ;; <drop> then try <drop> ;; <drop> then remove one <men>
        place Man on <room> then place Man on <near> then place Man on <near> ;; <drop> then release then <drop>
        (<drop> then require <test>) else <drop>
        (choose s in empty: each t in (s | east -> empty from s): place Man on t)
        (choose s in <room>: choose d in <links>: place Rock on s then place Rock on (d -> empty from s))
        (choose s in anywhere: set spot to (spot | s)) ;; (<drop> then <drop>) | <drop>""",
}

_STONES = {
    "stone_turn": """
        place Man on empty ;; place Man on empty ;; <drop> ;; <drop> | pass ;; <drop> else pass ;; <drop> then <edit>
        <drop> then <effect> ;; <drop> then try <effect> ;; <drop> | flip one enemy ;; <drop> | remove one <men>""",
    "row_turn": "<stone_turn> ;; <first> ;; <option> | <option> ;; <drop> else play ;; <parts>",
    "stone_rule": "NOTHING ;; rule last<when>: <effect> ;; rule last: every <links> -> remove enemy -> own",
    "stone_forbid": """
        NOTHING ;; NOTHING ;; forbid "stone" when <row> ;; forbid "stone" when <dead> ;; forbid "stone" when <joined>
        forbid "stone" when their (<row>) ;; forbid "stone" when <test>""",
    "result": "win ;; win ;; win ;; lose ;; draw",
    "stone_ending": """
        <result> "<reason>" when <row> ;; <result> "<reason>" when <row> ;; <result> "<reason>" when <joined>
        <result> "<reason>" when <joined> ;; <result> "<reason>" for White when <row> ;; lose "<reason>" when <dead>
        <result> "<reason>" when (<row>) and (<state>) ;; <result> "<reason>" when (<row>) or (<joined>)
        <result> "<reason>" when their (<row>) ;; win "<reason>" when count(own) > 2 and not (<row>)
        win "<reason>" when no empty and count(own) > count(enemy) ;; win "<reason>" when (<row>) and moves > 4""",
    "reason": "<letter><letter><letter>",
    "letter": "a ;; e ;; i ;; o ;; u ;; k ;; l ;; m ;; n ;; p",
    "go_turn": """
        place Man on empty ;; place Man on (empty except spot) | pass ;; <stone_turn> ;; <drop> | (any -> empty) by own
        (place Man on empty then set phase to 0) | (pass then set phase to phase + 1) ;; <placements>""",
    "go_capture": """
        rule capture: remove every their <Dead> ;; rule capture: remove every their <Dead> ;; NOTHING
        rule capture<when>: remove every their <dead> ;; rule capture: flip every their <Dead>
        rule capture: take every their <Dead> ;; rule capture: remove one their <Dead>
        rule capture: remove every (enemy except group(any -> anywhere from empty, enemy))""",
    "go_rule": """
        NOTHING ;; NOTHING ;; rule suicide: remove every <Dead> ;; rule last<when>: <effect>
        rule ko: (require taken = 1 then set spot to captured) else set spot to nowhere""",
    "go_forbid": """
        forbid "suicide" when <Dead> ;; forbid "suicide" when <Dead> ;; forbid "suicide" when mover in <Dead> ;; NOTHING
        forbid "dead" when <Dead> or their <Dead> ;; forbid "suicide" when <dead> and taken = 0
        forbid "ko" when mover and occurrences > 1""",
}

_CHECKS = {
    "royal": """
        own King ;; own King ;; own King ;; own ;; mover ;; (own King | c2) ;; spot ;; <region> ;; (empty in dark)""",
    "attack": "play ;; play ;; play ;; (play | jump) ;; jump ;; (<path>)",
    "check": """
        own King in their (<attack> from own) ;; own King in their (<attack> from own) ;; their (own can jump)
        their (enemy King in (<attack> from own)) ;; their (own can (<attack> then require captured King))
        their (own can <ways> -> empty* -> enemy King) ;; count(own in their (<attack> from own)) > 1
        (a1 c2) in their (<attack> from own) ;; (empty | own King) in edge(west) in their (<attack> from own Man)
        own King can <ways> -> empty* -> enemy ;; own King in (<attack> from enemy)""",
    "checked_turn": """
        play ;; play ;; play | jump ;; play | <drop> ;; (play then require not check) else pass ;; jump else play
        play | (require not check then <drop>) ;; <parts> ;; play | pass""",
    "check_forbid": """
        forbid "check" when check ;; forbid "check" when check ;; forbid "check" when check and (<test>)
        forbid "attacked" when <royal> in their (<attack> from own) ;; forbid "gives check" when their check""",
    "path_forbid": "NOTHING ;; <check_forbid>",
    "check_ending": """
        lose "mate" when stuck and check ;; lose "mate" when stuck and check ;; win "checks" when their check""",
}

_STACKS = {
    "lift": """
        NOTHING ;; carry all then~ ;; carry all then~ ;; choose n in 1..height(mover): carry n then~
        carry 2 then~""",
    "tower_move": """
        <lift><ways> -> onto anywhere ;; <lift><ways> -> (empty | onto <men>) ;; <lift>go onto <men>
        <lift><ways> -> anywhere{die - 1} -> (empty | onto own | take enemy) ;; <lift><ways> -> empty* -> onto <men>
        with k = height(mover): <lift><ways> -> anywhere{k - 1} -> onto occupied
        <lift><ways> -> take top enemy -> empty then put captured under mover
        <lift><ways> -> onto anywhere then try (carry 1 then straight -> onto anywhere)
        (<ways> -> onto own) | (<lift><path>) ;; <lift><ways> -> (onto own | remove top enemy)""",
    "tower_turn": """
        play ;; play ;; play else pass ;; play | place <kind> onto <room> ;; (raise own on anywhere then play) else pass
        play | place any from reserve onto anywhere ;; play then release then play ;; play | remove one top <men>
        play by (own where height(it, own) > 1)
        play | raise <owner> on anywhere ;; play then place Rock onto (any -> anywhere from mover)""",
    "owner": "own ;; any ;; enemy",
    "tower_rule": """
        NOTHING ;; NOTHING ;; rule last: put captured onto a1 ;; rule last<when>: <effect> ;; rule last: keep captured
        rule last when height(mover) > 2: remove every mover ;; rule last: flip every top (any -> enemy from mover)""",
    "tower_ending": """
        win "tall" when height(own) > 4 ;; lose "none" when height(anywhere, own) = 0 ;; <ending> ;; <stone_ending>""",
    "sowing_board": """
        ring round: a1..c1 c2..a2 ;; ring round: a1..f1 f2..a2 ;; track round: a1..c1 c2..a2 ;; ring round: a1 c1 c2
        ring round: a1..c1 d2 c3..a3; line c1 c2 c3 ;; ring round: a1..j1 j2..a2""",
    "seeds": "1 ;; 2 ;; 3 ;; 7 ;; 40",
    "holes": """
        anywhere ;; anywhere except mover ;; anywhere except a1 ;; anywhere except edge(forward) ;; occupied ;; dark""",
    "sow": """
        sow(round, holes) ;; sow(round, holes) ;; sow(round -> reverse, holes) ;; sow(any, holes)
        sow(round, holes) then while height(mover) > 1 and mover not in a1 c2: sow(round, holes)
        carry all then next(round, holes) then while carried > 1: carry carried - 1 then next(round, holes)
        carry all then round -> onto anywhere then while carried > 2: carry carried - 2 then round -> onto anywhere
        sow(round, holes) | sow(round -> reverse, holes) ;; try carry 2 then sow(round, holes)""",
    "sowing_turn": """
        (<sow>) by edge(backward) ;; (<sow>) by anywhere ;; ((<sow>) by (Rock where height(it) > 1)) else pass
        ((<sow>) by dark then require Rock in edge(forward)) else (<sow>) by anywhere
        (<sow>) by edge(backward) then release""",
    "sowing_rule": """
        NOTHING ;; rule reap when height(mover) = 2: remove every mover then set score to score + taken
        rule reap when height(mover) = 1: remove every (Rock where file(it) = file(mover)) then put captured onto a1
        rule reap: remove every (round -> reverse -> (Rock where height(it) <= 3)* from mover)
        rule reap: remove one top Rock""",
    "sowing_rule_two": """
        NOTHING ;; rule more when mover in a1: again ;; forbid "starves" when no Rock in edge(forward)""",
    "sowing_ending": """
        lose "stuck" when stuck ;; win "heap" when height(edge(backward)) > 2 * height(edge(forward))
        win "score" when score > 3""",
}

_FAMILIES = {
    "verb": "take ;; take ;; remove",
    "short_jump": "<ways> -> <Verb> <prey> -> empty ;; <Links> -> <Verb> enemy -> empty",
    "long_jump": """
        <short_jump> ;; <short_jump> ;; <Links> -> empty* -> <Verb> enemy -> empty+
        <Links> -> empty* -> <Verb> enemy -> empty ;; (<short_jump>) | (<short_jump>)""",
    "mill_turn": """
        <drop> ;; play ;; play | <drop> ;; <drop> else play ;; (go to empty) by own | <drop> ;; <option> | play
        jump | play ;; (<ways> -> flip enemy -> empty) by own ;; <drop> then <edit>""",
    "mill": """
        mover can <links> -> <side> -> <side> ;; mover can any -> own ;; taken > 0 ;; captured King ;; <test>
        mover in ((own can any -> own -> own) | (own can any -> own -> reverse -> own -> own))
        mover in (<side> can <links> -> <passed> -> <side>) ;; mover in <region> and (mover can <walk>)
        mover in (<found>) ;; mover can any -> own -> reverse -> anywhere -> own""",
    "mill_fork": """
        remove one enemy ;; remove one enemy ;; <fork> ;; become (Man | King)
        remove one (enemy except (enemy can any -> enemy)) else remove one enemy""",
    "animals_board": "grid 6 x 6 ;; grid 7 x 9 along orthogonal ;; grid 8 x 8 ;; grid 7 x 5 ;; <board>",
    "animal_ways": "orthogonal ;; orthogonal ;; orthogonal ;; (north | east | west) ;; forward",
    "footing": "empty ;; empty ;; (empty except c1) ;; (empty except edge(backward))",
    "wins": """
        it.rank <= mover.rank ;; it.rank <= mover.rank or it in c2 ;; it.rank != mover.rank + 1
        it.rank < mover.rank or (it.rank = 5 and mover.rank = 1)""",
    "swimmer": """
        NOTHING ;; <leaper> ;; <leaper> ;; ; move play: usual | (<Animal_ways> -> (empty in c1) -> <land>)""",
    "leaper": "; move play: <Animal_ways> -> (empty in <Lake>)* -> (empty | take (enemy where <wins>)) not in <Lake>",
    "lake": "c2 ;; b2..c2 ;; b2..c4",
    "animal_turn": "play ;; play ;; play ;; play else pass ;; play | <drop>",
    "loops_board": """
        grid 4 x 4; arc loop mirrored: b1 south to a2 east ;; grid 9 x 8; arc loop mirrored: b1 south to a2 east
        grid 6 x 6; arc loop mirrored: b1 south to a2 east, c1 south to a3 east""",
    "loop": """
        orthogonal -> empty* -> take <prey> via loop ;; orthogonal -> empty* -> take enemy via loop
        orthogonal -> empty* -> <land> via loop ;; orthogonal -> (empty | own)* -> take enemy via loop""",
    "loop_turn": "play | jump ;; play | jump ;; jump else play ;; jump else pass ;; <option> | jump",
    "race_board": """
        track way: a1..c1 c2..a2 a3..c3 ;; ring way: a1..e1 e2..a2 ;; track way: a1..m1 m2..a2
        grid 3 x 3 along north; ring way: a1..c1 d2 c3..a3""",
    "run": """
        way -> anywhere{n - 1} -> (empty | onto own | take (enemy where height(it) = 1))
        way -> anywhere{n - 1} -> onto anywhere ;; way -> <passed>{n - 1} -> <land>
        <lift>way -> anywhere{n - 1} -> onto <men>
        (way -> anywhere{n - 1} -> onto own) | (require no (mover can way -> anywhere{n}) then remove one top mover)
        require (<test>) then way -> anywhere{n - 1} -> (empty | onto (own where height(it, own) < 3))""",
    "runner": """
        run(n) then release ;; run(n) then try put captured onto a1 then release
        (run(n) by (own in a1) else run(n)) then release ;; raise own on anywhere then run(n) then release""",
    "race_turn": """
        (play(high) then play(low)) else pass ;; play(die){2} else pass ;; play(die){3} else play(die) else pass
        play(die) else pass ;; (raise own on anywhere then run(die)) else pass ;; run(die) | run(1)
        ((play(high) then play(low)) | (play(low) then play(high))) else play(high) else play(low) else pass
        (require high = low then play(high){3}) else (play(high) then try play(low)) else pass
        choose n in 1..high + score: run(n) then set score to n mod 2""",
}

PHRASES = _BOARDS | _VALUES | _MOVES | _TURNS | _STONES | _CHECKS | _STACKS | _FAMILIES
