"""Random trees of very few words, so that their parts are often alike and nearly every rewrite finds work."""

from rulelang.model import nodes as n


class RandomNodes:
    """For a game with two kinds, a mark and a counter. Each path turns before it steps, as the checker demands."""

    def __init__(self, rules, chance):
        self._rules = rules
        self._chance = chance
        self._variables = []  # innermost last
        self._has_it = False
        self._made = {}

    def _pick(self, depth, leaves, branches):
        return self._chance.choice(branches if depth > 0 and self._chance.random() < 0.8 else leaves)()

    def _several(self, make, depth):
        return tuple(make(depth - 1) for _ in range(self._chance.choice([2, 2, 3])))

    def _again(self, make, depth):
        """Often what was made last time with the same names in reach."""
        key = make.__name__, self._has_it, tuple(self._variables)
        if key not in self._made or self._chance.random() < 0.5:
            self._made[key] = make(depth)
        return self._made[key]

    def _named(self, sort):
        visible = {variable.slot: variable for variable in self._variables}
        return [lambda found=found: found for found in visible.values() if found.sort == sort] * 3

    def _within(self, slot, sort, make):
        self._variables.append(n.Variable(slot, "x", sort))
        body = make()
        self._variables.pop()
        return body

    def _with_it(self, make):
        outer, self._has_it = self._has_it, True
        body = make()
        self._has_it = outer
        return body

    def _wrappers(self, make, depth):
        saves_it = [lambda: n.SaveIt(-1, n.It(), self._within(-1, "sites", lambda: make(depth - 1)))] * self._has_it
        return [
            lambda: n.Their(make(depth - 1)),
            lambda: n.PerPlayer(tuple(make(depth - 2) for _ in self._rules.seats)),
            lambda: n.If(self.condition(depth - 2), make(depth - 1), make(depth - 2)),
            *saves_it,
        ]

    # ---- Values

    def sites(self, depth):
        board = self._rules.board.sites
        leaves = [n.Own, n.Own, n.Enemy, n.Empty, n.Empty, n.Mover, lambda: n.OfKind(self._chance.randrange(2))]
        leaves += [lambda: n.SiteSet(board & self._chance.choice([-1, -1, 0x5A5A, 0x0FF3, 0])), lambda: n.Marked(0)]
        leaves += [lambda: n.Difference(n.SiteSet(board), n.Empty()), lambda: n.OwnedBy(0), lambda: n.Captured(None)]
        branches = [
            lambda: n.Union(self._several(self.sites, depth)),
            *[lambda: n.Intersection(self.sites(depth - 1), self._again(self.sites, depth - 1))] * 2,
            *[lambda: n.Difference(self._again(self.sites, depth - 1), self.sites(depth - 1))] * 2,
            *[lambda: n.Where(self.sites(depth - 2), self._with_it(lambda: self.condition(depth - 1)))] * 3,
            lambda: n.Can(self.sites(depth - 1), self.path(depth - 2)),
            *[lambda: n.From(self.path(depth - 2), self.sites(depth - 1))] * 2,
            lambda: n.Can(self.sites(depth - 2), self.action(depth - 2)),
            lambda: n.From(self.action(depth - 2), self.sites(depth - 2)),
            lambda: n.Where(
                n.SiteSet(0x31), n.Compare("=", n.Count(self._near(n.It())), self._with_it(lambda: self.number(2)))
            ),
            lambda: n.Extreme("first", self.sites(depth - 1)),
        ]
        leaves += [n.It] * 8 * self._has_it + self._named("sites")
        return self._pick(depth, leaves, branches + self._wrappers(self.sites, depth))

    def _near(self, sites):
        return n.From(n.Join((n.Face(self.directions(0)), n.Step(n.SiteSet(self._rules.board.sites)))), sites)

    def number(self, depth):
        leaves = [lambda: n.Integer(self._chance.randrange(3))] * 3 + [lambda: n.Counter(0), n.Taken]
        operands = lambda: (self.number(depth - 1), self.number(depth - 1))  # noqa: E731
        branches = [
            *[lambda: n.Count(self.sites(depth - 1))] * 4,
            *[lambda: n.Arithmetic(self._chance.choice("+-"), *operands())] * 2,
            lambda: n.Calculation(self._chance.choice(["*", "/", "mod", "min"]), *operands()),
            lambda: n.Height(self.sites(depth - 1), self._chance.choice(["any", "own", "enemy"])),
            lambda: n.Total(
                self._chance.choice(["+", "min", "max"]),
                self.sites(depth - 2),
                self._with_it(lambda: self.number(depth - 1)),
            ),
            lambda: n.Attribute(n.It() if self._has_it else n.Mover(), "x", (n.Integer(1), self.number(0))),
            lambda: n.Distance(self.sites(depth - 2), self.sites(depth - 2)),
            lambda: n.Coordinate("file", self.sites(depth - 2)),
        ]
        return self._pick(depth, leaves + self._named("number"), branches + self._wrappers(self.number, depth))

    def condition(self, depth):
        branches = [
            *[lambda: n.Some(self.sites(depth))] * 4,
            lambda: n.Some(
                n.Where(self.sites(1), n.Some(n.Intersection(self.sites(0), n.From(self.action(0), n.It()))))
            ),
            *[lambda: n.Not(self.condition(depth - 1))] * 2,
            lambda: n.And(self._several(self.condition, depth)),
            lambda: n.Or(self._several(self.condition, depth)),
            *[lambda: n.Compare(self._chance.choice([*n.OPERATORS]), self.number(depth), self.number(depth - 2))] * 3,
        ]
        return self._pick(depth, [lambda: n.Some(self.sites(0))], branches + self._wrappers(self.condition, depth))

    def directions(self, depth=1):
        leaves = [lambda: n.DirectionSet(self._chance.choice([1, 4, 16, 5, 0x55, 0xFF]))] * 4
        leaves += [lambda: n.Relative(self._chance.choice([0, 0, 2, 4])), *self._named("directions")]
        by_player = [lambda: n.PerPlayer(tuple(self.directions(0) for _ in self._rules.seats))]
        return self._pick(depth, leaves, leaves + by_player)

    # ---- Paths

    def path(self, depth):
        if depth > 0 and self._chance.random() < 0.3:
            return n.EitherPath(self._several(self.path, depth))
        return n.Join((n.Face(self._again(self.directions, 1)), self._again(self.onward, depth)))

    def onward(self, depth):
        def row(depth):
            return self._again(self.onward, depth)

        verb = self._chance.choice([None] * 8 + [*n.Verb])
        leaves = [lambda: n.Step(self._again(self.sites, 0), verb)] * 6 + [lambda: n.Step(self.sites(1))]
        leaves += [lambda: n.Face(self.directions())] + [lambda: n.Onto(self.sites(0))] * self._rules.has_stacks
        branches = [
            *[lambda: n.Join(self._several(row, depth))] * 3,
            *[lambda: n.EitherPath(self._several(row, depth))] * 2,
            *[lambda: n.RepeatPath(row(depth - 1), *self._bounds(3))] * 3,
            lambda: n.ElsePath(self._several(row, depth)),
            lambda: n.EndsIn(row(depth - 1), self.sites(1), self._chance.random() < 0.5),
            lambda: self.path(depth - 1),
        ]
        return self._pick(depth, leaves, branches)

    def _bounds(self, greatest):
        least = self._chance.choice([0, 0, 1, 1, 2, greatest])
        most = self._chance.choice([None, None, least, least, least + 1])
        computed = [
            lambda: self.number(0),
            lambda: n.If(self.condition(1), n.Integer(1), n.Integer(2)),
            lambda: n.Attribute(n.Mover(), "x", (n.Integer(1), n.Integer(2))),
        ]
        first = self._chance.choice(computed)() if self._chance.random() < 0.3 else n.Integer(least)
        return first, None if most is None else n.Integer(most)

    # ---- Actions

    def _loop(self):
        def travel(verb):
            victim = n.Step(n.Enemy(), verb) if verb else self.onward(0)
            return n.Travel(n.Join((n.Face(n.DirectionSet(0x55)), victim, n.Step(self.sites(0)))))

        def name(action):
            return self._chance.choice([action, n.Named(self._chance.randrange(2), action, True)])

        if self._chance.random() < 0.5:
            return name(n.Chain(name(travel(n.Verb.TAKE))))
        body = name(travel(self._chance.choice([None, None, n.Verb.REMOVE])))
        body = self._chance.choice([body, n.ByKind("x", (body, None))])
        return name(n.Repeat(body, n.Integer(self._chance.choice([0, 1, 1, 2])), n.Integer(3)))

    def action(self, depth):
        def row(depth):
            return self._again(self.action, depth)

        def body(sort):
            return self._within(slot, sort, lambda: self.action(depth - 1))

        def named():
            return n.Named(self._chance.randrange(2), row(depth - 1), self._chance.random() < 0.5)

        def mark_near():
            return n.SetMark(0, n.Intersection(self._near(self._variables[-1]), self.sites(1)))

        def stride():
            count = self._chance.choice([self._variables[-1], n.Arithmetic("-", self._variables[-1], n.Integer(1))])
            return n.Travel(n.Join((self.path(0), n.RepeatPath(self.onward(0), count, count), self.onward(0))))

        def use_chosen():
            sites = self._chance.choice([self._variables[-1], n.Intersection(self.sites(0), self._variables[-1])])
            steps = [n.Place(0, sites), n.Go(sites), n.OnOne(n.Verb.REMOVE, sites), n.Require(n.Some(sites))]
            steps.append(n.By(row(depth - 1), sites))
            steps.append(n.Either(tuple(self._chance.sample(steps, 2))))
            before = self._chance.choice(
                [(), (), (self.action(0),), (n.Place(1, n.SiteSet(3)),), (n.Require(self.condition(1)),)]
            )
            return n.Then((*before, self._chance.choice(steps), row(depth - 1)))

        slot = self._chance.randrange(2)
        leaves = [lambda: n.Travel(self.path(2))] * 4 + [lambda: n.Require(self._again(self.condition, 1))] * 3
        leaves += [lambda: n.SetMark(0, self.sites(1)), lambda: n.SetCounter(0, self.number(1)), n.Pass, n.Release]
        leaves += [lambda: n.OnEvery(n.Verb.REMOVE, self.sites(1)), lambda: n.OnOne(n.Verb.TAKE, self.sites(1))]
        leaves += [lambda: n.Place(0, self.sites(1)), lambda: n.Go(self.sites(1)), lambda: n.Become((1, 0))]
        leaves += [lambda: n.Every(self.path(1), n.Verb.TAKE), lambda: n.Then(())]
        branches = [
            *[lambda: n.Then(self._several(row, depth))] * 4,
            *[lambda: n.Either(self._several(row, depth))] * 3,
            lambda: n.Else(self._several(row, depth)),
            lambda: n.Repeat(
                row(depth - 1), n.Integer(self._chance.randrange(2)), n.Integer(self._chance.randrange(3))
            ),
            lambda: n.ByKind("x", (self._loop(), self._chance.choice([None, self._loop()]))),
            lambda: n.Either(tuple(n.By(self._loop(), n.Intersection(n.Own(), n.OfKind(kind))) for kind in range(2))),
            self._loop,
            lambda: n.Travel(n.ElsePath((self.path(1), self.path(1)))),
            lambda: n.Then((n.Place(0, self.sites(0)), n.Every(self.path(2), n.Verb.TAKE))),
            lambda: n.Then(
                (n.Named(0, n.Place(0, n.Empty()), True), n.ByKind("x", (n.Every(self.path(1), n.Verb.TAKE), None)))
            ),
            lambda: n.Then((n.Place(0, self.sites(0)), n.Require(n.Some(n.Can(n.Mover(), self.path(2)))))),
            lambda: n.Choose(slot, "x", "sites", n.SiteSet(0x13), self._within(slot, "sites", mark_near)),
            lambda: n.ChooseNumber(slot, "x", self.number(0), self.number(1), self._within(slot, "number", stride)),
            *[named] * 2,
            *[lambda: n.ByKind("x", (row(depth - 1), self._chance.choice([None, row(depth - 1)])))] * 2,
            *[lambda: n.By(row(depth - 1), self.sites(1))] * 2,
            lambda: n.With(slot, "x", self.sites(1), body("sites")),
            lambda: n.With(slot, "x", self.number(1), body("number")),
            lambda: n.With(slot, "x", self.directions(), body("directions")),
            lambda: n.Choose(slot, "x", "directions", self.directions(), body("directions")),
            lambda: n.Choose(slot, "x", "sites", self.sites(1), body("sites")),
            *[lambda: n.Choose(slot, "x", "sites", self.sites(1), self._within(slot, "sites", use_chosen))] * 4,
            lambda: n.ChooseNumber(slot, "x", n.Integer(1), self.number(0), body("number")),
            lambda: n.Each(slot, "x", self.sites(1), body("sites")),
            *[lambda: n.Most((n.Taken(),), n.Either((row(depth - 1), n.Travel(self.path(2)))))] * 2,
            lambda: n.Most((self.number(1),), row(depth - 1)),
            *[lambda: n.TheirAction(row(depth - 1))] * (len(self._rules.seats) == 2),
        ]
        return self._pick(depth, leaves, branches)
