"""Tells a profile which node each instruction is for. Code that is not profiled stays as it is."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from rulelang.model import nodes as n
from rulelang.native.codegen.emitter import Emitter

_Emit = TypeVar("_Emit", bound=Callable[..., Any])


def attributed(emit: _Emit) -> _Emit:
    """For a function `(out, node, ...)`. What a sink among its arguments emits is the caller's, and not the node's."""

    @wraps(emit)
    def emit_for_node(out: Emitter, node: n.Node, *arguments: Any, **named: Any) -> Any:
        if not out.code.is_profiled:
            return emit(out, node, *arguments, **named)
        given = [out.code.keep_subjects(each) if callable(each) else each for each in arguments]
        with out.code.working_on(node):
            return emit(out, node, *given, **named)

    return cast(_Emit, emit_for_node)
