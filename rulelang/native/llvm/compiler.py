"""Makes a kernel into IR, and that into object code for any target. Nothing here loads or runs it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from rulelang.native.llvm.builder import Function, Module
from rulelang.native.llvm.lowering import KERNEL, Kernel, lower
from rulelang.native.llvm.target import Target

MachineMaker: TypeAlias = Callable[[Module], object]  # makes the machine that writes a game's code into a module

ENTRY = KERNEL  # the name under which object code exports its kernel
# Beyond these sizes LLVM's time would grow faster than the code. Each step costs about a quarter of the code's speed.
_HUGE = 30_000  # a larger function gets a quick choice of instructions
_WORTH_OPTIMISING = 100_000  # and a larger module gets a quick choice of registers too, and no passes
_TINY = 25  # a function of at most this size is written out wherever it is called
_SMALL = 100  # and so is one of this size, unless its copies would exceed `_MOST_INLINED`
_MOST_INLINED = 500
_PASSES = (
    *("sroa", "simplify_cfg", "always_inliner", "global_dead_code_eliminate", "ipsccp"),
    *("post_order_function_attributes", "sroa", "instruction_combine", "simplify_cfg"),
)


def emit_ir(kernel: Kernel, make_machine: MachineMaker, target: Target) -> Module:
    """The IR of a kernel. This needs no LLVM."""
    module = Module(target.fast_features)
    lower(kernel, make_machine(module), module, ENTRY)
    return module


def emit_object(module: Module, target: Target, helpers: str = "", *, hurries: bool = True) -> bytes:
    """`helpers` is the IR of functions that LLVM may call, and that the target's system lacks.

    Unless it `hurries`, very large code is optimised as any other is, however long that takes.
    """
    llvm = import_llvm()
    level = 2 if module.size <= _WORTH_OPTIMISING or not hurries else 0
    # A context of its own gives back all that LLVM allocates for this module.
    with (
        llvm.create_context() as context,
        make_target_machine(target, level) as machine,
        llvm.parse_assembly(str(module), context) as parsed,
    ):
        parsed.triple = target.triple
        parsed.data_layout = str(machine.target_data)
        parsed.verify()
        if level:
            _optimise(module, parsed, machine, hurries)
        if helpers:
            parsed.link_in(llvm.parse_assembly(helpers, context))
        return bytes(machine.emit_object(parsed))


def _optimise(module: Module, parsed: Any, machine: Any, hurries: bool) -> None:
    """A game's code is folded as it is written, so a few passes make it as fast as LLVM's many would.

    Kernels are short and written by hand, and get the many too.
    """
    llvm = import_llvm()
    for function in filter(_is_worth_inlining, module.functions):
        parsed.get_function(function.name).add_function_attribute("alwaysinline")
    with _make_pass_builder(machine) as builder, llvm.create_new_module_pass_manager() as passes:
        for name in _PASSES:
            getattr(passes, f"add_{name}_pass")()
        _run_passes(passes, parsed, builder)
    huge = {function.name for function in module.functions if hurries and function.size > _HUGE}
    for function in parsed.functions:
        if function.name in huge:
            function.add_function_attribute("noinline")
            function.add_function_attribute("optnone")
        elif function.name.startswith(KERNEL):
            with _make_pass_builder(machine) as builder, builder.getFunctionPassManager() as passes:
                _run_passes(passes, function, builder)


def _is_worth_inlining(function: Function) -> bool:
    if "internal" not in function.attributes or "noinline" in function.attributes:
        return False
    if function.size > _SMALL:
        return function.calls == 1 and function.name.startswith(KERNEL)
    return function.size <= _TINY or function.size * function.calls <= _MOST_INLINED


def _make_pass_builder(machine: Any) -> Any:
    """Each serves for one run."""
    llvm = import_llvm()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_interleaving = False
    tuning.loop_vectorization = tuning.slp_vectorization = False
    return llvm.create_pass_builder(machine, tuning)


@cache
def import_llvm() -> Any:
    """llvmlite's binding, ready to make code for this family of processors."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm


def make_target_machine(target: Target, level: int = 2) -> Any:
    # The large code model, which is the default here, lets the system put code and tables any
    # distance apart. On Windows itself, llvmlite adds the object format to the triple.
    family = import_llvm().Target.from_triple(target.triple if os.name == "nt" else target.object_triple)
    if target.is_wasm:
        return family.create_target_machine(target.cpu, target.features, opt=level, reloc="static", codemodel="default")
    return family.create_target_machine(target.cpu, target.features, opt=level, jit=True)


def _run_passes(passes: Any, code: Any, builder: Any) -> None:
    """A pass manager's `close` frees nothing in llvmlite 0.45 to 0.50: one base class hides the other's `_dispose`."""
    llvm = import_llvm()
    try:
        passes.run(code, builder)
    finally:
        if type(passes)._dispose is llvm.ffi.ObjectRef._dispose:  # noqa: SLF001
            llvm.newpassmanagers.NewPassManager._dispose(passes)  # noqa: SLF001
            passes.detach()
