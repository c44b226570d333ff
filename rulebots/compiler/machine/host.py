"""LLVM itself: making object code for this machine, and loading it."""

import functools
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from rulebots.compiler.machine.llvm import ENTRY

_loaded: list[object] = []  # code must outlive every table that holds its address


@functools.cache
def host() -> tuple[str, str, str]:
    """What code has to be made for: the platform, the processor and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # some platforms cannot list them
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def version() -> str:
    return f"{llvmlite.__version__} {llvm.llvm_version_info} {host()}"


def _machine() -> Any:
    triple, cpu, features = host()
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(cpu, features, opt=2, codemodel="jitdefault", jit=True)


def object_code(assembly: str) -> bytes:
    machine, module = _machine(), llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code


def load(code: bytes) -> int:
    """The address of the entry. The C library's functions are found in this process, so they are Python's own."""
    machine, empty = _machine(), llvm.parse_assembly("")
    empty.triple, empty.data_layout = machine.triple, str(machine.target_data)
    engine = llvm.create_mcjit_compiler(empty, machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _loaded.append(engine)
    return int(engine.get_function_address(ENTRY))
