"""A check for each sentence that `why` says of an illegal move. Its name says what the sentence claims."""

import re

from rulelang.game.inner import engine_move_of
from rulelang.interpreter.turns import finish_move
from rulelang.interpreter.ways import Scope, targets
from rulelang.model import nodes as n
from rulelang.model.position import Position
from rulelang.model.sites import NONE, set_of
from rulelang.notation.move_writer import write_script
from tests.explain.truth.brackets import agrees
from tests.explain.truth.facts import Facts, Forms, split_list
from tests.explain.truth.moments import Moment, exact_run

REFUSALS = Forms()
SUBJECT = r"((?:one way of )?<\d+>)"
KINDS = r"(an? \w+(?:(?:, | or | and )(?:an? \w+|\d+ more))*)"


def _kinds(told, text):
    names = [kind.name for kind in told.rules.kinds]
    return {names.index(item.split()[1]) for item in split_list(text)[0]}


def _written(told, way):
    return write_script(told.rules, finish_move(way).script)


def _ends_as_typed(told):
    """The whole ways whose mover ends on the last site of the typed route."""
    last = [told.site(name) for name in told.asked.route[-1:]]
    ends = told.asked.permissive.ends
    if told.rules.has_stacks and len(told.asked.route) == 1:  # a first site alone may end anywhere
        return ends
    return [way for way in ends if way.mover is None or way.notes.released or [way.mover.route[-1]] == last]


# ---- The mover


@REFUSALS.of(r"(SITE) (CONTENT), (?:and (\w+) (?:is|are) to move|so (\w+) ha(?:s|ve) no piece there to move)")
def the_site_has_no_piece_of_the_player(told, site, content, to_move, without_piece):
    moments = [
        moment for moments in told.asked.permissive.moments.values() for moment in moments if not moment.way.mover
    ]
    player = to_move or without_piece
    moments = [moment for moment in moments if told.rules.players[moment.scope.player] == player]
    return (
        to_move in (None, told.state.turn)
        and player not in content.partition(" on ")[0].split()
        and any(told.shows(f"{site} {content}", moment) for moment in moments)
    )


@REFUSALS.of("it captures (nothing|on .+), and so not on (.+)")
def the_move_has_other_victims(told, taken, spared):
    """In a notation that writes a move's victims after its ends."""
    _, destination, *named = told.asked.route
    taken, spared = (set(re.findall(r"[a-z]\d+", sites)) for sites in (taken, spared))
    captures = [move.captured for move in told.asked.of_piece if move.destination == destination]
    return taken in captures and spared == set(named) - taken


@REFUSALS.of("the moving piece has been (captured|covered|captured or covered), and (NAME) needs it")
def the_mover_is_dead(told, fate, name):
    ways = [moment.way for moment in told.moments(n.Action, name=name)]
    lost = [way for way in ways if way.mover and not way.mover.alive]
    return any(" or " in fate or (fate == "captured") == _is_among_the_victims(way) for way in lost)


def _is_among_the_victims(way):
    return way.mover.kind in {kind for _, kind in way.notes.captured} or not way.position.covered


@REFUSALS.of(rf"(an? \w+) has no (NAME)(?:: only {KINDS} can do that)?")
def the_kind_lacks_the_move(told, kind, name, able):
    (kind,) = _kinds(told, kind)
    for moment in told.moments(n.ByKind, name=name):
        having = {index for index, version in enumerate(moment.node.versions) if version}
        typed = map(told.site, re.findall(r"[a-z]\d+", told.asked.typed))
        sites = typed if moment.way.notes.released else [told.asked.origin]
        movers = [moment.way.mover.kind] if moment.way.mover else map(moment.way.position.kind_at, sites)
        listed = _kinds(told, able) if able else set()
        if kind in movers and kind not in having and (listed < having if "more" in (able or "") else listed == having):
            return True
    return False


# ---- Sites


def _refusals(told, name):
    """The moments at which a cited test turns this site down."""
    site = told.site(name)
    links = told.rules.board.links
    for moment in told.moments(n.Step, n.Onto, n.EndsIn, n.Go, n.Place, n.OnOne, n.By, n.Raise):
        node = moment.node
        if isinstance(node, n.Step | n.Onto):
            link = links[moment.cursor.site].get(moment.cursor.heading)
            if not link or link.site != site:
                continue
            moment = moment._replace(scope=moment.scope._replace(heading=link.heading))
        allowed = told.value(node.sites, moment)
        if getattr(node, "verb", None):
            allowed &= targets(node.verb, moment.way.position, node.top)
        if allowed >> site & 1 != getattr(node, "inside", True):
            yield moment


def _is_refused(told, text):
    """A test turns down a site, and the text is true at that moment."""
    sites = [told.rules.board.names[site] for site in told.sites_named]
    return any(told.shows(text, moment) for site in sites for moment in _refusals(told, site))


@REFUSALS.of("(SITE) is not free: it (CONTENT)")
def the_site_is_occupied(told, site, content):
    moments = told.moments(n.Path, n.Action)
    return content != "is empty" and any(told.shows(f"{site} {content}", moment) for moment in moments)


@REFUSALS.of("(NAME) is blocked on the way: (.+)")
def a_test_fails_before_the_typed_site(told, move, text):
    return bool(told.named(move)) and _is_refused(told, text)


@REFUSALS.of(f"(SITE) is empty, so {SUBJECT} has no piece to go over there")
def a_step_wants_a_piece(told, site, subject):
    moments = [moment for moment in _refusals(told, site) if isinstance(moment.node, n.Step)]
    return any(told.shows(f"{site} is empty", moment) and told.demands(subject, moment.node) for moment in moments)


@REFUSALS.of(f"(.+), so {SUBJECT} cannot (?:go there|end there|put a piece there|use it)")
def the_move_cannot_get_to_the_site(told, text, subject):
    """The sentence is about one travel, so it may be true of a site that the move gets to by several."""
    for site in (told.rules.board.names[site] for site in told.sites_named):
        for moment in (moment for moment in _refusals(told, site) if told.shows(text, moment)):
            if isinstance(moment.node, n.Go | n.Place | n.By | n.Raise):
                if told.demands(subject, moment.node):
                    return True
                continue
            exits = (
                way.mover
                for node in told.named(subject)
                for _, way, _ in told.asked.permissive.exits[node]
                if way.mover
            )
            if all(mover.route != (*moment.way.mover.route, told.site(site)) for mover in exits):
                return True
    return False


def _captures(told, subject, site):
    if subject.startswith("one way of"):
        return False
    return any(site in move.captured and told.uses(move, subject) for move in told.asked.of_piece)


@REFUSALS.of(f"(.+), so {SUBJECT} cannot (?:capture|flip) it")
def the_piece_is_no_victim(told, text, subject):
    sites = [told.rules.board.names[site] for site in told.sites_named]
    return any(
        told.shows(text, moment) and not _captures(told, subject, site)
        for site in sites
        for moment in _refusals(told, site)
    )


@REFUSALS.of(f"(SITE) (CONTENT), so {SUBJECT} has nothing to (?:capture|flip) there")
def the_site_has_no_victim(told, site, content, subject):
    moments = [moment for moment in _refusals(told, site) if getattr(moment.node, "verb", None)]
    bit = 1 << told.site(site)
    bare = [each for each in moments if not targets(each.node.verb, each.way.position, each.node.top) & bit]
    return any(told.shows(f"{site} {content}", moment) for moment in bare) and not _captures(told, subject, site)


@REFUSALS.of("the piece on (SITE) has been captured already in this move, and none is captured twice")
def the_victim_is_taken(told, site):
    return any(told.site(site) in dict(moment.way.notes.captured) for moment in _refusals(told, site))


# ---- Conditions and numbers


@REFUSALS.of(f"{SUBJECT} needs (NAME), but (.+)")
def a_condition_fails(told, subject, name, text):
    for moment in told.moments(n.Require):
        condition = moment.node.condition
        needed = [condition, *(condition.parts if isinstance(condition, n.And) else ())]
        fails = any(told.quoted(name) in told.book.names_of(part) and not told.value(part, moment) for part in needed)
        if fails and told.shows(text, moment) and told.demands(subject, moment.node):
            return True
    return False


@REFUSALS.of("(NAME) would be (NUMBER), and a counter runs from 0 to 65535")
def a_counter_leaves_its_range(told, name, number):
    return not 0 <= int(number) <= 65535 and any(
        told.quoted(name) == f"`{told.rules.counters[moment.node.counter].name}`"
        and told.value(moment.node.number, moment) == int(number)
        for moment in told.moments(n.SetCounter)
    )


def has_no_way(told, moment):
    on_the_board = moment._replace(way=moment.way._replace(position=told.position, blocked=0))
    return not told.ways(moment.node, moment) and (told.is_dated or not told.ways(moment.node, on_the_board))


@REFUSALS.of("from (SITE), (NAME) has nothing to (?:capture|flip)(?:: (.+))?")
def an_every_has_no_match(told, site, name, text):
    return any(
        moment.way.mover.route[-1] == told.site(site)
        and has_no_way(told, moment)
        and (not text or told.shows(text, moment))
        for moment in told.moments(n.Every, name=name)
        if moment.way.mover
    )


def _in_each_view(told, moment):
    """`put` reads its set in the view of each victim's owner."""
    owners = [
        owner for owner, _ in moment.way.notes.loose if isinstance(moment.node, n.Put) and owner in told.rules.seats
    ]
    return [moment, *(moment._replace(scope=moment.scope._replace(player=owner)) for owner in owners)]


@REFUSALS.of(f"{SUBJECT} cannot be finished, as (?:(NAME) is not possible(?:: (.+))?|(.+))")
def an_action_has_no_way(told, subject, name, obstacle, cause):
    return any(
        (has_no_way(told, moment) if name else not told.ways(moment.node, moment))
        and (
            not (obstacle or cause) or any(told.shows(obstacle or cause, each) for each in _in_each_view(told, moment))
        )
        and told.demands(subject, moment.node)
        for moment in told.moments(n.Action, name=name)
    )


@REFUSALS.of("(NAME) cannot (go so far|stop so soon), as ((NAME) is NUMBER)")
def a_computed_count_is_another(told, name, which, text, bound_name):
    for moment in told.moments(n.Repeat, n.RepeatPath, name=name):
        bound = moment.node.most if which == "go so far" else moment.node.least
        is_bound = bound and told.quoted(bound_name) in told.book.names_of(bound)
        if is_bound and int(text.split()[-1]) == told.value(bound, moment) and told.shows(text, moment):
            return True
    return False


@REFUSALS.of(r'the move is forbidden \("(.+)"\): after it, (.+)')
def a_forbid_holds_after_the_move(told, reason, text):
    return any(
        told.value(forbid.condition, Moment(forbid.condition, way, told.scope))
        and agrees(told, Moment(forbid.condition, way, told.scope))
        and Facts(told, forbid.condition, way, told.scope, told.position.turn).hold(text)
        for forbid in told.rules.forbids
        if forbid.reason == reason
        for way in _ends_as_typed(told)
    )


# ---- Moves that come first


def _lead_through(told, examples, node):
    """Are these legal moves, each with a way that runs the node?"""
    moves = [told.state.move(text) for text in split_list(examples)[0]] if told.are_legal(examples) else None
    names = [part.move for part in [node] if isinstance(part, n.Named)]
    return moves is not None and all(engine_move_of(move).used >> name & 1 for move in moves for name in names)


def _earlier_parts(told, name):
    """The parts of a cited `else` that have a way at some moment, and so shut out those after them."""
    for moment in told.moments(n.Else):
        for part in moment.node.parts[:-1]:
            if (not name or told.quoted(name) in told.book.names_of(part)) and told.ways(part, moment):
                yield part


@REFUSALS.of("(NAME) (?:comes first|is possible, so it cannot be left out)(?:: (?!it leads)(.+))?")
def an_earlier_alternative_has_a_way(told, name, examples):
    return any(not examples or _lead_through(told, examples, part) for part in _earlier_parts(told, name))


@REFUSALS.of("a capture comes first(?:: (.+))?")
def every_legal_move_captures(told, examples):
    all_capture = all(move.captured for move in told.asked.legal)
    return all_capture and any(_earlier_parts(told, None)) and (not examples or told.are_legal(examples))


@REFUSALS.of("(NAME) (?:comes first|is possible, so it cannot be left out), although no legal move comes of it")
def an_earlier_alternative_has_only_illegal_ways(told, name):
    is_used = any(told.uses(move, name) for move in told.asked.legal)
    uses = [node for node in told.rules.nodes for child in node.children() if child in told.named(name)]
    return any(_earlier_parts(told, name)) and not (is_used and len(uses) == 1)


@REFUSALS.of("(NAME) comes first: it leads to (SITES)")
def an_earlier_path_has_a_match(told, name, sites):
    return any(
        told.lists(sites, set_of(end.site for end in exact_run(told.rules).matches(part, cursor, scope, via)))
        for node, _, scope, cursor, via in told.moments(n.ElsePath)
        for part in node.parts[:-1]
        if told.quoted(name) in told.book.names_of(part)
    )


@REFUSALS.of("(?:(SITE) could go on to (SITES)|the move could go on), and (NAME) must be finished")
def a_chain_has_a_further_way(told, site, ends, name):
    for node in (node for node in told.named(name) if isinstance(node, n.Chain)):
        for _, way, scope in told.asked.permissive.exits[node]:
            further = told.ways(node.body, Moment(node, way, scope))
            if further and not site:
                return True
            if further and way.mover and way.mover.route[-1] == told.site(site):
                reached = {told.rules.board.names[after.mover.route[-1]] for after in further if after.mover}
                if set(split_list(ends)[0]) <= reached:
                    return True
    return False


def _scores(told):
    """For each way out of a cited `most`: each key with its value, and with its value in the best way."""
    for node in dict.fromkeys(moment.node for moment in told.moments(n.Most)):
        for before, after, scope in told.asked.permissive.exits[node]:
            for best in told.ways(node, Moment(node, before, scope))[:1]:
                for key in node.keys:
                    yield key, *(told.value(key, Moment(node, way, scope)) for way in (after, best))


@REFUSALS.of(r"a move must capture the most: this one captures (\d+), and (.+) captures (\d+)")
def every_legal_move_captures_more(told, mine, examples, theirs):
    counts = {way.notes.taken for way in _ends_as_typed(told)}
    return (
        int(mine) in counts
        and all(len(move.captured) >= int(theirs) > int(mine) for move in told.asked.legal)
        and told.are_legal(examples)
        and all(len(told.state.move(text).captured) == int(theirs) for text in split_list(examples)[0])
    )


@REFUSALS.of("(NAME) must be as great as it can be: it is (NUMBER), and (?:(NUMBER) after (.+)|can be (NUMBER))")
def another_way_scores_more(told, name, mine, theirs, examples, unnamed):
    best = int(theirs or unnamed)
    fits = any(
        told.quoted(name) in told.book.names_of(key) and scores == [int(mine), best] for key, *scores in _scores(told)
    )
    return fits and best > int(mine) and (not examples or told.are_legal(examples))


@REFUSALS.of("only the best ways of (NAME) count")
def the_move_is_under_a_most(told, name):
    return any(told.moments(n.Most, name=name))


# ---- The form of the text


def _legal_texts(told):
    return [re.split("[=:~]", str(move))[0] for move in told.asked.legal]


@REFUSALS.of("no rule lets a player pass here")
def no_legal_move_is_a_pass(told):
    return "pass" not in _legal_texts(told)


@REFUSALS.of("(NAME) is not a move by itself here")
def no_legal_move_has_the_name(told, name):
    return told.quoted(name).strip("`") not in _legal_texts(told)


@REFUSALS.of("no rule lets a move start by removing a piece here")
def no_legal_move_starts_with_a_removal(told):
    return not any(re.match(r"x[a-z]\d", text) for text in _legal_texts(told))


@REFUSALS.of(r"no rule lets a move start by placing an? (\w+) here")
def no_legal_move_starts_with_that_placement(told, kind):
    placements = [move for move in told.asked.legal if move.destination and not move.origin]
    kinds = {told.rules.kinds[kind].name for kind in told.rules.placed_kinds}
    return not any(str(move).startswith(f"{kind}@") or kinds == {kind} for move in placements)


@REFUSALS.of("no rule moves a piece from one site to another here")
def no_legal_move_has_two_ends(told):
    has_travel = any(re.search(r"\d[-x][a-z]\d", str(move)) for move in told.asked.legal if not move.destination)
    return not has_travel and all(move.origin in (None, move.destination) for move in told.asked.legal)


@REFUSALS.of("no rule makes a move of a single site here")
def no_legal_move_has_one_site(told):
    return not any(re.fullmatch(r"(\w+@|x)?[a-z]\d+", text) for text in _legal_texts(told))


@REFUSALS.of("the move does not say where the piece goes from (SITE)(?:; there is (.+))?")
def the_rules_move_the_piece_on_from_the_last_typed_site(told, site, legal):
    if legal and not told.are_legal(legal):
        return False
    movers = [moment.way.mover for moment in told.moments(n.Travel, n.Go)]
    return any(mover and mover.route[-1] == told.site(site) for mover in movers)


@REFUSALS.of("(NAME) takes the piece on from (SITE), so the whole move is (.+)")
def legal_moves_go_on_from_the_last_typed_site(told, name, site, legal):
    moments = [each for each in told.moments(n.Travel, n.Go) if told.demands(f"one way of {name}", each.node)]
    movers = [moment.way.mover for moment in moments if told.ways(moment.node, moment)]
    return told.are_legal(legal) and any(mover and mover.route[-1] == told.site(site) for mover in movers)


@REFUSALS.of("(NAME) ends on (SITE), and nothing lets it go on to (SITE)")
def no_way_goes_on(told, name, end, goal):
    routes = [way.mover.route for way in told.asked.permissive.ends if way.mover]
    ending = [route for route in routes if route[-1] == told.site(end)]
    return any((*route, told.site(goal)) not in routes for route in ending) and bool(told.named(name))


@REFUSALS.of(r"after (NAME), no rule lets the player (?:remove|choose|place an? \w+ on) (SITE|NUMBER|[a-z]+) here")
def no_legal_move_has_the_choice(told, name, site):
    typed = told.asked.typed
    up_to_the_choice = typed[: typed.rindex(site)] + site
    is_offered = any(re.match(rf"{re.escape(up_to_the_choice)}(?!\d)", str(move)) for move in told.asked.legal)
    return bool(told.named(name)) and any(_ends_as_typed(told)) and not is_offered


@REFUSALS.of(r"the choice for (NAME) would be written (\S+)")
def a_choice_has_this_spelling(told, name, text):
    site = told.site(re.search(r"[a-z]\d+$", text)[0])
    for node, way, scope, *_ in told.moments(n.Place, n.OnOne, n.Raise, name=name):
        if isinstance(node, n.Raise):
            return text == told.rules.board.names[site]
        pieces = [] if isinstance(node, n.Place) else [(scope.player, 0, 1 << site)]
        anywhere = type(node)(getattr(node, "verb", None) or node.kind, n.SiteSet(1 << site))
        bare = type(way)(Position.of(told.rules, way.position.turn, pieces))
        if text in [_written(told, after) for after in exact_run(told.rules).ways(anywhere, bare, scope)]:
            return True
    return False


@REFUSALS.of("(NAME) ends before the piece gets to (SITE)")
def a_by_has_a_way_that_ends_sooner(told, name, site):
    return site in told.asked.typed and any(told.asked.permissive.exits[node] for node in told.named(name))


@REFUSALS.of("the move needs a further choice, for (NAME)")
def a_choice_follows(told, name):
    return any(told.moments(n.Place, n.OnOne, n.Raise, name=name))


@REFUSALS.of(f"the move leaves no piece in play to become {KINDS}")
def there_is_no_living_mover(told, _):
    return any(way.living_mover is None for way in _ends_as_typed(told))


@REFUSALS.of(f"the piece may become {KINDS}, but not {KINDS}")
def a_become_offers_other_kinds(told, offered, wanted):
    for moment in told.moments(n.Become):
        kinds = {way.mover.kind for way in told.ways(moment.node, moment)}
        if kinds >= _kinds(told, offered) and ("more" in offered or kinds == _kinds(told, offered)):
            return not kinds & _kinds(told, wanted)
    return False


@REFUSALS.of(rf"the piece would be (an? \w+), and no rule makes it {KINDS} here")
def the_mover_ends_as_another_kind(told, kind, wanted):
    kinds = {way.mover.kind for way in _ends_as_typed(told) if way.living_mover}
    typed = told.asked.typed.partition("=")[0]
    alike = [engine_move_of(move) for move in told.asked.legal if str(move).partition("=")[0] == typed]
    made = {play.position.kind_at(play.destination) for play in alike if play.destination != NONE}
    return _kinds(told, kind) <= kinds and not made & _kinds(told, wanted)


@REFUSALS.of(r"(\S+) does not capture (?:all of )?(SITES)")
def no_legal_move_of_that_text_has_the_victims(told, text, victims):
    sites = set(split_list(victims)[0])
    alike = [move for move in told.asked.legal if re.split("[=:~]", str(move))[0] == text]
    is_a_way = text in [_written(told, way) for way in told.asked.permissive.ends]
    return is_a_way and not any(sites <= move.captured for move in alike)


@REFUSALS.of("the move does not capture (?:all of )?(SITES)")
def no_legal_move_as_typed_has_the_victims(told, victims):
    text = re.split("[=:~]", told.asked.typed)[0]
    alike = [move for move in told.asked.legal if re.split("[=:~]", str(move))[0] == text]
    return not any(set(split_list(victims)[0]) <= move.captured for move in alike)


@REFUSALS.of(r"the move captures nothing, so it is written (\S+)")
def a_way_of_that_text_captures_nothing(told, text):
    return any(
        text in (_written(told, way), _written(told, way).partition("/")[0]) and not way.notes.taken
        for way in told.asked.permissive.ends
    )


@REFUSALS.of("that is not how the move is written: write (.+)")
def the_spellings_are_legal(told, texts):
    return told.are_legal(texts)


@REFUSALS.of("the piece goes on from (SITE), and a move is written by where it ends: write (.+)")
def a_placed_piece_moves_on(told, site, texts):
    placed = [way for way in told.asked.permissive.ends if way.mover and way.mover.placed_as != NONE]
    written = {_written(told, way) for way in placed if way.mover.route[0] == told.site(site) != way.mover.route[-1]}
    return told.are_legal(texts) and bool(written)


@REFUSALS.of("(?:(NAME) leaves a choice, so )?it could mean (.+)")
def several_legal_moves_fit(told, name, texts):
    has_choice = not name or any(
        len(told.ways(moment.node, moment)) > 1 for moment in told.moments(n.Action, name=name)
    )
    return has_choice and told.are_legal(texts) and len(split_list(texts)[0]) > 1


@REFUSALS.of("(NAME) offers no such move; it offers (.+)")
def these_are_the_first_legal_moves(told, turn, texts):
    shown = split_list(texts)[0]
    return told.quoted(turn) == "`turn`" and shown == [str(move) for move in told.asked.legal[: len(shown)]]


@REFUSALS.of(r"the game is over \((.+?)\)(?:, as (.+))?")
def an_ending_holds(told, outcome, text):
    if outcome != str(told.state.outcome):
        return False
    if text and text.endswith("and no ending holds"):
        return told.state.outcome.reason == "no move" and text.startswith(told.state.turn)
    endings = [ending for ending in told.rules.endings if ending.reason == told.state.outcome.reason]
    return not text or any(
        Facts(told, ending.condition, told.start, Scope(player), None).hold(text)
        and agrees(told, Moment(ending.condition, told.start, Scope(player)))
        for ending in endings
        for player in told.rules.seats
    )


def a_test_turns_a_site_down(told, text):
    """This form has no words of its own: the whole sentence is a clause."""
    return _is_refused(told, text)
