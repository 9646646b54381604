"""The cost of each instruction on a Cortex-M4; docs/cortex-m4.md has the model."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

REFILL = 2  # after a taken branch; the manual allows 1 to 3

ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
REGISTER = re.compile(r"\b(?:r\d+|sb|sl|fp|ip|sp|lr|pc)\b")
CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
KINDS = {
    "pair": "ldrd|strd",
    "multiple": "v?(?:(?:ldm|stm)(?:ia|db)?|push|pop)",
    "load": "ldr(?:s?[bh])?|vldr",
    "store": "str[bh]?|vstr",
    "divide": "[su]div",
    "table": "tb[bh]",
    "it": "it[te]{0,3}",
    "vmov": "vmov",
    "control": "cmp|cmn|tst|teq|b|blx?|bx|cbn?z|nop",
}
PATTERNS = {kind: re.compile(f"(?:{names}){CONDITION}") for kind, names in KINDS.items()}
LABEL = re.compile(r"([0-9a-f]+) <(.+)>:")
LINE = re.compile(r" *([0-9a-f]+):\t([0-9a-f ]+)\t(\S+)\t?([^@;<]*)")


@dataclass(frozen=True)
class Instruction:
    address: int
    size: int
    function: str
    name: str
    kind: str
    cycles: int  # on its own
    writes: frozenset[str]
    address_registers: frozenset[str]

    @property
    def straddles(self) -> bool:
        return self.size == 4 and self.address % 4 == 2


def registers(text: str) -> list[str]:
    return [ALIASES.get(name, name) for name in REGISTER.findall(text)]


def words_in_list(operands: str) -> int:
    words = 0
    for item in operands[operands.index("{") + 1 : operands.index("}")].split(", "):
        ends = [int(number) for number in re.findall(r"\d+", item)] or [0]
        words += (ends[-1] - ends[0] + 1) * (2 if item.startswith("d") else 1)
    return words


def decode(address: int, size: int, function: str, mnemonic: str, operands: str) -> Instruction:
    name = mnemonic.split(".")[0]
    kind = next((kind for kind, pattern in PATTERNS.items() if pattern.fullmatch(name)), "alu")
    named = registers(operands)
    base = registers(operands.partition("[")[2])
    cycles = {"load": 2, "pair": 3, "divide": 12, "table": 2}.get(kind, 1)
    writes: list[str] = []
    if kind == "alu":
        writes = named[: 2 if re.match("[su]m(?:ull|lal|aal)", name) else 1]
    elif kind == "load" and name != "vldr":
        writes = named[:1]
    elif kind == "multiple":
        cycles += words_in_list(operands)
        base = registers(operands.partition("{")[0])
    elif (kind == "store" and (len(base) > 1 or name == "vstr")) or (
        kind == "vmov" and len(named) == 2
    ):
        cycles = 2
    return Instruction(
        address, size, function, name, kind, cycles, frozenset(writes), frozenset(base)
    )


def cost(before: Instruction, this: Instruction) -> int:
    """The cycles of an instruction, given the one that ran before it."""
    if this.address != before.address + before.size:
        return this.cycles + REFILL
    dependent = bool(before.writes & this.address_registers)
    overlaps = before.kind == "load" and this.kind in ("load", "store") and not dependent
    saves = overlaps and not (before.straddles and this.straddles)
    folded = this.kind == "it" and before.size == 2
    waits_for_store = before.kind == "store" and re.match("v?(?:ld|pop)", this.name) is not None
    waits_for_address = before.kind == "alu" and dependent
    return this.cycles - saves - folded + waits_for_store + waits_for_address


class Program:
    def __init__(self, elf: Path) -> None:
        self.instructions: dict[int, Instruction] = {}
        self.sizes: dict[str, int] = {}  # of each function, with its literals
        function = ""
        command = ["arm-none-eabi-objdump", "--disassemble", str(elf)]
        for line in subprocess.check_output(command, text=True).splitlines():
            if label := LABEL.fullmatch(line):
                function = label[2]
            elif match := LINE.match(line):
                address, size = int(match[1], 16), len(match[2].replace(" ", "")) // 2
                self.sizes[function] = self.sizes.get(function, 0) + size
                self.instructions[address] = decode(address, size, function, match[3], match[4])
