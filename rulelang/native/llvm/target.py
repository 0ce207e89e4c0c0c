"""The systems and processors for which machine code is made, and what that code may ask of each."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.errors import EngineError

_SLOW_BMI2 = ("bdver4", "znver1", "znver2")  # these run pdep and pext as loops of microcode

AVX2_LEVEL = "x86-64-v3"
_AVX2_FEATURES = (
    *("cmov", "cx16", "sahf", "popcnt", "sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2"),
    *("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"),
)


class Target(NamedTuple):
    """In LLVM's terms. An empty `cpu` is the plainest of the family."""

    triple: str
    cpu: str = ""
    features: str = ""

    @property
    def is_windows(self) -> bool:
        return "windows" in self.triple

    @property
    def is_wasm(self) -> bool:
        return self.triple.startswith("wasm")

    @property
    def all_features(self) -> frozenset[str]:
        return frozenset(feature[1:] for feature in self.features.split(",") if feature.startswith("+"))

    @property
    def fast_features(self) -> frozenset[str]:
        """The features that generated code does well to ask for by name."""
        return self.all_features - {"bmi2"} if self.cpu in _SLOW_BMI2 else self.all_features

    def limit_to_avx2(self) -> Target:
        """The target that has only the instructions of `AVX2_LEVEL`. Raises EngineError if this one lacks any."""
        if not self.triple.startswith("x86_64"):
            raise EngineError(f"RULELANG_CPU is {AVX2_LEVEL}, but this is no x86-64 processor")
        if lacking := [feature for feature in _AVX2_FEATURES if feature not in self.all_features]:
            raise EngineError(f"RULELANG_CPU is {AVX2_LEVEL}, but this processor lacks {', '.join(lacking)}")
        named = ",".join(f"+{feature}" for feature in _AVX2_FEATURES if feature in self.fast_features)
        return Target(self.triple, AVX2_LEVEL, named)

    @property
    def object_triple(self) -> str:
        """LLVM's loader takes ELF on Windows too. The calling convention is still that of Windows."""
        return f"{self.triple}-elf" if self.is_windows else self.triple

    @property
    def helpers(self) -> tuple[str, ...]:
        """The system's functions that LLVM may call, although the IR names none of them.

        It may turn a loop into a call. Windows commits a thread's stack one page at a time, so
        there a function whose frame is larger than a page first calls a probe, which touches each
        page in turn.
        """
        common = ("memcpy", "memmove", "memset")
        if self.is_windows:
            return (*common, "__chkstk")
        if "apple" in self.triple:
            return (*common, "memset_pattern16", "__bzero" if self.triple.startswith("x86") else "bzero")
        return common
