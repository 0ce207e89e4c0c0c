"""Why a move is legal or not, in a player's words and with the rules' own lines.

    answers                        puts the answer together; `State.why` calls it
    near_miss, choices, naming,    the search: they run the rules along the typed move, and note each fault
      readings, unguided,
      sowing, travels
    trail                          the record of a way's faults, and what each fault costs
    faults, naming_faults,         the sentence for each sort of fault
      stack_faults, geometry,
      dice, precedence, past
    changes, stack_changes         the sentences for what a legal move does
    endings                        the sentences for a game that is over, and for a player who goes out
    evidence, trials               find the part of an expression that decides its value
    variables                      adds the values of variables and arguments to a sentence
    reach                          where a piece could go in any position
    question, words, reasons       what is asked, the words for a game's things, and the answer's classes
    clauses, directions            small phrases that many sentences share
    translation                    a reason in another language

A trail follows one alternative, so it proves nothing about the others. A sentence that says more is
checked first: against `reach` if it speaks of every position, and against the legal moves
(`question`) if it speaks of this one.

A sentence that is made by `_`, of parts that are, can be translated (`model/phrases.py`). Those that a player meets in
the workbench are made so. An f-string stays English, and a general sentence stands in for it.
"""
