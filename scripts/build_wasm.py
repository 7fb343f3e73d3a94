"""Build the coach's kernel as WebAssembly, for the site, and write it into the package.

Run this after any change to the kernel's source. It needs wasm-ld, which Debian and conda-forge
have in the package `lld`.

numba turns the source into LLVM's code, as it does for this computer. That code is taken before it
is fitted to a processor, and is compiled for wasm32 instead.
"""

import argparse
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm  # type: ignore[import-untyped]
from numba.core import codegen

from prophecies.games.seven.coach.kernel import native, wasm

RUNTIME = Path(__file__).with_name("wasm_runtime.ll")
TRIPLE = "wasm32-unknown-unknown"
# Every browser that runs Pyodide has these. The coach leans on SIMD for its speed.
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
STACK = 1 << 20


def source_digest() -> str:
    """Name all that kernel.wasm is made from. It exports this name, which a test looks for."""
    paths = [RUNTIME, Path(__file__)]
    text = native.SOURCE + "".join(path.read_text("utf-8") for path in paths)  # any line ends
    return f"source_{sha256(text.encode()).hexdigest()}"


def lowered() -> tuple[list[str], dict[str, str]]:
    """Run the coach once. Return LLVM's code for it, and each entry's symbol by its export name."""
    modules: list[str] = []
    entries: dict[str, str] = {}
    declared: list[str] = []
    add = codegen.CPUCodeLibrary.add_ir_module

    def keep(library: Any, module: Any) -> None:
        if library.name != "nrt":  # numba's runtime, which ours replaces
            modules.append(str(module))
        add(library, module)  # type: ignore[no-untyped-call]

    def entry(function: Any) -> Any:
        compiled = native.build(function)
        declared.append(function.__name__)

        def call(*arguments: Any) -> Any:
            result = compiled(*arguments)
            made = compiled.overloads[tuple(map(compiled.typeof_pyval, arguments))]
            if str(made.signature.return_type) not in ("none", "float64"):
                sys.exit(f"{function.__name__} must return a float or nothing.")
            entries[wasm.export_name(function.__name__, arguments)] = made.fndesc.mangled_name
            return result

        return call

    with (
        patch.object(codegen.CPUCodeLibrary, "add_ir_module", keep),
        patch.object(native, "entry", entry),
    ):
        from prophecies.games.seven.coach.advice import warm_up

        warm_up()
    if missed := set(declared) - {name.partition("(")[0] for name in entries}:
        sys.exit(f"warm_up must call every entry, to show its types. It misses {missed}.")
    return modules, entries


def exported(name: str, function: Any) -> str:
    """Wrap an entry, so that it reads its arguments from slots as kernel/wasm.py fills them."""
    kinds = [str(argument.type) for argument in function.arguments]
    slots = list(enumerate(kinds))[2:]
    loads = "".join(
        f"%slot{n} = getelementptr i64, ptr %slots, i32 {n}\n"
        f"%value{n} = load {kind}, ptr %slot{n}\n"
        for n, kind in slots
    )
    values = "".join(f", {kind} %value{n}" for n, kind in slots)
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @"{name}"(ptr %slots, i32 %free) "wasm-export-name"="{name}" {{
            call void @begin(i32 %free)
            %error = getelementptr i64, ptr %slots, i32 1
            {loads}
            %status = call i32 @"{function.name}"(ptr %slots, ptr %error{values})
            %told = call i32 @end(i32 %status)
            ret i32 %told
        }}
    """


def compiled(modules: list[str], entries: dict[str, str]) -> bytes:
    """Join the modules, drop all that no entry reaches, and make an object file of the rest."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="static", codemodel="default"
    )

    def parsed(code: str) -> Any:
        module = llvm.parse_assembly(code)
        module.triple, module.data_layout = TRIPLE, str(machine.target_data)
        return module

    whole, digest = parsed(""), source_digest()
    for code in modules:
        whole.link_in(parsed(code))
    own = [
        Template(RUNTIME.read_text("utf-8")).substitute(vars(wasm)),
        f'define void @{digest}() "wasm-export-name"="{digest}" {{ ret void }}',
        *(exported(name, whole.get_function(symbol)) for name, symbol in entries.items()),
    ]
    whole.link_in(parsed("\n".join(own)))
    kept = {*entries, digest, "expf"}  # calls of expf appear only as machine code is made
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in kept:
            value.linkage = "internal"
    whole.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not (linker := shutil.which("wasm-ld")):
        sys.exit("wasm-ld is not on the PATH. Install the package lld, as in `apt install lld`.")
    with TemporaryDirectory() as folder:
        unlinked = Path(folder, "kernel.o")
        unlinked.write_bytes(compiled(*lowered()))
        options = (
            *("--no-entry", "--strip-all", "--export=__heap_base"),
            *(f"--initial-memory={wasm.MEMORY}", f"--max-memory={wasm.MEMORY}"),
            # The stack grows down, so one that overflows traps at address 0 and reaches no data.
            *("--stack-first", "-z", f"stack-size={STACK}"),
        )
        subprocess.run([linker, *options, unlinked, "-o", wasm.BINARY], check=True)
    print(f"Wrote {wasm.BINARY}, {wasm.BINARY.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
