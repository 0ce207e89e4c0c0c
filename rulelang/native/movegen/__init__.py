"""Counts and draws a turn's moves without listing them, and plays random games by that means.

`plan` cuts a turn into tiers and `alternatives`, and the modules named `*_plans` give those their
move generators. `heads`, `forks`, `surroundings` and `locality` hold the proofs. `tiers` emits the
code that numbers a tier's ways, and `drawing`, `counting` and `playout` the functions that use it.
"""
