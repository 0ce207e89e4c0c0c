"""Emits the general code of a game from its normalised rules: code that handles the whole language.

`values`, `paths`, `actions`, `movement`, `binding` and `turns` mirror the interpreter's
modules of those names, and `functions` wraps their code into functions. Only `position` and the
package `stacked` know how pieces are stored, and only `seating` how the turn goes round.

The packages `routed`, `one_site` and `whole_sets` are for speed, and apply where `proofs` and their
own analyses allow. `movegen` builds on this package, which never imports it.
"""
