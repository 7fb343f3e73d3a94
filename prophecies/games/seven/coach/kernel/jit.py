"""What the kernel's source is written with. A browser has no numba, and runs kernel.wasm."""

import sys

if sys.platform == "emscripten":
    from prophecies.games.seven.coach.kernel.wasm import compiled_in, entry

    helper = inlined = compiled_in
    count = dot = lowest = plus = positive = row = set_row = unforeseen = compiled_in
else:
    from prophecies.games.seven.coach.kernel import machine, native

    entry, helper, inlined = native.entry, native.helper, native.inlined
    count, lowest, unforeseen = machine.count, machine.lowest, machine.unforeseen
    row, set_row = machine.row, machine.set_row
    plus, positive, dot = machine.plus, machine.positive, machine.dot
