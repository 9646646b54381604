"""Runs firmware under QEMU, and prices each call that goes through measure.hpp."""

import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from timing import REFILL, Instruction, Program, cost

BOARD = "qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -semihosting"


@dataclass(frozen=True)
class Call:
    instructions: int
    cycles: int
    path: int  # a hash of the addresses that ran
    code: int  # the bytes of all functions that ran
    by_function: Counter[str]


def priced(program: Program, blocks: list[list[Instruction]], trace: list[int]) -> Call:
    """From the call, which ends the first block, through the return."""
    cycles: Counter[str] = Counter()
    instructions = 1
    # A wrapper that only passes the call on is the harness's own: a user's code makes that call.
    opening, closing = ([step.name for step in blocks[trace[i]]] for i in (1, -1))
    wrapped = opening == ["push", "bl"] and closing == ["pop"]
    trace = trace[1:-1] if wrapped else trace[1:] if opening == ["b"] else trace
    for (before, this), times in Counter(pairwise(trace)).items():
        steps = [blocks[before][-1], *blocks[this]]
        instructions += times * len(blocks[this])
        cycles[steps[1].function] += times * sum(cost(a, b) for a, b in pairwise(steps))
    path = hash(tuple(blocks[index][0].address for index in trace[1:]))
    code = sum(program.sizes[function] for function in cycles)
    return Call(instructions, 1 + cycles.total() + REFILL, path, code, cycles)


def calls_in(log: Iterable[bytes], program: Program) -> Iterator[Call]:
    """QEMU lists each block of instructions as it translates it, and names it on each run."""
    call = next(
        step
        for step in program.instructions.values()
        if step.function == "measured_call" and step.name == "blx"
    )
    blocks: list[list[Instruction]] = []
    numbers: dict[bytes, int] = {}
    listed: list[Instruction] = []
    trace: list[int] = []
    for line in log:
        if line.startswith(b"0x"):
            listed.append(program.instructions[int(line.partition(b":")[0], 16)])
        elif line.startswith(b"Trace"):
            if listed:
                numbers[line] = len(blocks)
                blocks.append(listed)
                listed = []
            number = numbers[line]
            if trace and blocks[number][0].address == call.address + call.size:
                yield priced(program, blocks, trace)
                trace = []
            elif trace or blocks[number][-1] is call:
                trace.append(number)


def run(elf: Path) -> list[tuple[str, int, Call]]:
    """Each call, after its name and its peak stack."""
    program = Program(elf)
    read_end, write_end = os.pipe()
    logging = ["-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{write_end}"]
    command = [*BOARD.split(), "-kernel", str(elf), *logging]
    with tempfile.TemporaryFile("w+") as output:
        with subprocess.Popen(
            command, pass_fds=[write_end], stdin=subprocess.DEVNULL, stderr=output
        ) as qemu:
            os.close(write_end)
            with os.fdopen(read_end, "rb") as log:
                calls = list(calls_in(log, program))
        output.seek(0)
        lines = output.read().splitlines()
    if qemu.returncode != 0:
        raise SystemExit(
            "\n".join([*lines[-5:], f"{elf.name} ended with status {qemu.returncode}"])
        )
    reports = [line.split("\t") for line in lines]
    return [(name, int(stack), call) for (name, stack), call in zip(reports, calls, strict=True)]
