"""GDB pretty-printers for crosswise. In gdb: source crosswise_printers.py

They only read memory, and never call the program, so they work on core files too.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

import gdb
import gdb.printing

# A longer value shows its ends alone, in hexadecimal, since decimal takes Python quadratic time.
MOST_BITS = 1 << 16

# The digits of a batch, by the size of a limb: lane_digit_bits in simd/digits/digit_lanes.hpp.
LANE_DIGIT_BITS = {64: 52, 32: 22}

P256 = 2**256 - 2**224 + 2**192 + 2**96 - 1

ABI_TAG = re.compile(r"\[abi:\w+\]")


class Unreadable(Exception):
    """The memory holds no value of its type."""


def name_of(type_: gdb.Type) -> str:
    return ABI_TAG.sub("", type_.strip_typedefs().unqualified().tag or "")


def word_bits(words: gdb.Value) -> int:
    """For an array of limbs, or a pointer to them."""
    return 8 * int(words.type.strip_typedefs().target().sizeof)


def words_of(array: gdb.Value) -> list[int]:
    return [int(array[i]) for i in range(8 * array.type.sizeof // word_bits(array))]


def joined(words: list[int], bits: int) -> int:
    return sum(word << (bits * i) for i, word in enumerate(words))


def number_in(array: gdb.Value) -> int:
    return joined(words_of(array), word_bits(array))


def number_at(array: gdb.Value) -> int:
    """The same in one read and in linear time, for an array of any size."""
    data = bytes(gdb.selected_inferior().read_memory(array.address, array.type.sizeof))
    if "big" in gdb.execute("show endian", to_string=True):
        size = word_bits(array) // 8
        data = b"".join(data[i : i + size][::-1] for i in range(0, len(data), size))
    return int.from_bytes(data, "little")


def print_format() -> str:
    """The letter of print/x and its kin, which gdb tells from version 13, or of output-radix."""
    letter = gdb.print_options().get("format") if hasattr(gdb, "print_options") else None
    return str(letter or {8: "o", 16: "x"}.get(int(str(gdb.parameter("output-radix"))), "d"))


def decimal(magnitude: int) -> str:
    """In pieces, since Python may refuse to convert more than 640 digits at once."""
    pieces = []
    while magnitude >= 10**600:
        magnitude, piece = divmod(magnitude, 10**600)
        pieces.append(f"{piece:0600}")
    return str(magnitude) + "".join(reversed(pieces))


def shown(number: int) -> str:
    letter = print_format()
    magnitude = abs(number)
    if letter in "xz":
        digits = f"{magnitude:#x}"
    elif letter == "o":
        digits = f"0{magnitude:o}" if magnitude else "0"
    elif letter == "t":
        digits = f"{magnitude:b}"
    else:
        digits = decimal(magnitude)
    # As for a string, `set print elements` bounds the length. Both ends stay.
    limit = gdb.parameter("print elements")
    if isinstance(limit, int) and 0 < limit < len(digits) - 3:
        end = max(limit // 2, 3)
        digits = f"{digits[:end]}...{digits[-end:]} ({magnitude.bit_length()} bits)"
    return ("-" if number < 0 else "") + digits


def shown_limbs(limb: Callable[[int], int], count: int, bits: int, negative: bool) -> str:
    """A magnitude of `count` limbs, of which the top one is not zero."""
    if count * bits <= MOST_BITS:
        magnitude = joined([limb(i) for i in range(count)], bits)
        return shown(-magnitude if negative else magnitude)
    few = 128 // bits
    high = joined([limb(count - few + i) for i in range(few)], bits)
    low = joined([limb(i) for i in range(few)], bits)
    length = (count - few) * bits + high.bit_length()
    return f"{'-' if negative else ''}{high:#x}...{low:032x} ({length} bits)"


def fixed_text(value: gdb.Value) -> str:
    arguments = re.search(r"<(\d+)\w*, *(\w+)>", name_of(value.type))
    assert arguments is not None
    width, signed = int(arguments[1]), arguments[2] == "true"
    storage = value["storage"]
    bits = word_bits(storage)
    number = number_in(storage) if width <= MOST_BITS else number_at(storage)
    number %= 1 << width
    # As for built-in integers, the other bases show two's complement.
    if signed and number >> (width - 1) and print_format() not in "xzotu":
        number -= 1 << width
    magnitude = abs(number)
    count = -(-magnitude.bit_length() // bits)
    return shown_limbs(lambda i: (magnitude >> (bits * i)) % (1 << bits), count, bits, number < 0)


def dynamic_text(value: gdb.Value) -> str:
    store = value["store_"]
    inline, parts = store["whole"], store["split"]
    size, sign, has_block = (int(store[name]) for name in ("size", "negative", "has_block"))
    bits = word_bits(inline)
    capacity = int(parts["capacity"]) if has_block else 8 * inline.type.sizeof // bits
    signed = name_of(value.type).endswith("<true>")
    if size > capacity or has_block not in (0, 1) or sign not in (0, signed and size != 0):
        raise Unreadable(f"size {size}, capacity {capacity}, sign {sign}")
    data = parts["block"] if has_block and size > 2 else inline
    if size != 0 and int(data[size - 1]) == 0:
        raise Unreadable(f"size {size}, but the top limb is zero")
    return shown_limbs(lambda i: int(data[i]), size, bits, sign != 0)


def prime_of(value: gdb.Value, bits: int) -> int:
    """From the type's name: compilers leave the constants out of the debug information."""
    found = re.search(r"\{([\d, ]+)\}", name_of(value.type))
    prime = joined([int(word) for word in found[1].split(",")], bits) if found else 0
    if prime % 2 == 0:
        raise Unreadable("the debug information does not give the prime")
    return prime


def folds(prime: int, bits: int, length: int) -> bool:
    """Whether the reduction is pseudo-Mersenne: fold_condition and folds_fully in the library."""
    spare = bits * length - prime.bit_length()
    deficit = (1 << prime.bit_length()) - prime
    factor = deficit << spare
    if factor >> bits or length < 2:
        return False
    if spare == 0:
        return True
    for first in range(1, min(3, length)):
        highest = (4 * prime * prime - 1) >> (bits * (2 * length - first))
        shift = first * bits - spare
        overflow = ((1 << (first * bits)) - 1 + factor * highest) >> shift
        if deficit * overflow < 1 << bits and factor + 2 <= 1 << shift:
            return True
    return False


def is_solinas(prime: int, bits: int, length: int) -> bool:
    """solinas_matrix::applies in the library."""
    if length < 2 or prime.bit_length() != bits * length:
        return False
    rest = (1 << prime.bit_length()) - prime
    terms = []
    for _ in range(bits * length // 32):
        terms.append((rest + 1) % (1 << 32) - 1)
        rest = (rest - terms[-1]) >> 32
    if rest != 0 or max(terms) > 1:
        return False
    rows = [terms]
    while len(rows) < len(terms):
        *low, top = rows[-1]
        rows.append([moved + top * terms[j] for j, moved in enumerate([0, *low])])
    return all(sum(abs(row[j]) for row in rows) <= 255 for j in range(len(terms)))


@functools.cache
def leaving_factor(prime: int, bits: int) -> int:
    """1 / R modulo the prime, where an element x is stored as x R. See field/prime/shape.hpp."""
    length = -(-prime.bit_length() // bits)
    if length == 1 and prime in (2**31 - 1, 2**61 - 1):
        return 1
    if (prime, bits) != (P256, 64) and (
        folds(prime, bits, length) or is_solinas(prime, bits, length)
    ):
        return 1
    return pow(2, -bits * length, prime)


def element_text(value: gdb.Value) -> str:
    bits = word_bits(value["storage"])
    prime = prime_of(value, bits)
    return shown(number_in(value["storage"]) * leaving_factor(prime, bits) % prime)


def lane_count(value: gdb.Value) -> int:
    found = re.search(r"(\d+)\w*\s*>$", name_of(value.type))
    assert found is not None
    return int(found[1])


def listed(lane: Callable[[int], str], count: int) -> str:
    limit = gdb.parameter("print elements")
    most = limit if isinstance(limit, int) and limit > 0 else count
    return "{" + ", ".join(map(lane, range(min(count, most)))) + ("...}" if count > most else "}")


def batch_text(value: gdb.Value) -> str:
    storage = value["storage"]
    bits = word_bits(storage)
    prime = prime_of(value, bits)
    if prime >> bits == 0:
        words, scale = words_of(storage), leaving_factor(prime, bits)
        return listed(lambda i: shown(words[i] * scale % prime), lane_count(value))
    digit_bits = LANE_DIGIT_BITS[bits]
    digits = -(-(prime.bit_length() + 2) // digit_bits)
    stride = 8 * storage.type.sizeof // (bits * digits)
    factor = pow(2, -digits * digit_bits, prime)

    def lane(i: int) -> str:
        stored = joined([int(storage[j * stride + i]) for j in range(digits)], digit_bits)
        return shown(stored * factor % prime)

    return listed(lane, lane_count(value))


def extension_text(value: gdb.Value) -> str:
    return f"{text_of(value['real'])} + {text_of(value['imag'])}*i"


def tower_text(value: gdb.Value) -> str:
    parts = value["storage"]
    degree = parts.type.sizeof // parts[0].type.sizeof
    return "(" + ", ".join(text_of(parts[k]) for k in range(degree)) + ")"


def modulus_text(value: gdb.Value) -> str:
    return shown(number_in(value["storage"]["m"]))


def residue_text(value: gdb.Value) -> str:
    owner, limbs = value["storage"]["owner"], value["storage"]["limbs"]
    if int(owner) == 0:
        return shown(int(value["storage"]["note"])) if int(limbs[0]) else "<no modulus>"
    constants = owner.dereference()["storage"]
    modulus, stored = number_in(constants["m"]), number_in(limbs)
    if modulus % 2 == 0 or stored >= modulus:
        raise Unreadable("it is not below an odd modulus")
    plain = stored * pow(2, -word_bits(limbs) * int(constants["length"]), modulus) % modulus
    return f"{shown(plain)} (mod {shown(modulus)})"


def mask_text(mask: gdb.Value) -> str:
    if int(mask) not in (0, (1 << (8 * mask.type.sizeof)) - 1):
        raise Unreadable(f"mask {int(mask):#x}")
    return "true" if int(mask) else "false"


def rational_text(value: gdb.Value) -> str:
    # Older versions of Boost wrap a boost::rational.
    if any(field.name == "m_value" for field in value.type.strip_typedefs().fields()):
        parts = value["m_value"]["num"], value["m_value"]["den"]
    else:
        parts = value["m_num"], value["m_denom"]
    return "/".join(map(text_of, parts))


BOOST = "boost::multiprecision::"
BACKEND = "crosswise::multiprecision::backend<"
RATIONAL = f"{BOOST}backends::rational_adaptor<{BACKEND}"

# By how the type's name starts.
WRITERS: dict[str, Callable[[gdb.Value], str]] = {
    "crosswise::fixed_int<": fixed_text,
    "crosswise::dynamic_int<": dynamic_text,
    "crosswise::field_element<": element_text,
    "crosswise::fp2<": extension_text,
    "crosswise::extension<": tower_text,
    "crosswise::batch<": batch_text,
    "crosswise::modulus<": modulus_text,
    "crosswise::residue<": residue_text,
    "crosswise::choices<": lambda x: listed(lambda i: mask_text(x["storage"][i]), lane_count(x)),
    BACKEND: lambda x: text_of(x["value_"]),
    RATIONAL: rational_text,
    f"{BOOST}number<{BACKEND}": lambda x: text_of(x["m_backend"]),
    f"{BOOST}number<{RATIONAL}": lambda x: text_of(x["m_backend"]),
}


def writer_for(type_: gdb.Type) -> Callable[[gdb.Value], str] | None:
    name = name_of(type_)
    if name == "crosswise::choice":
        return lambda x: mask_text(x["storage"])
    # A class inside one of the templates has more after the last bracket.
    if not name.endswith(">"):
        return None
    return next((writer for start, writer in WRITERS.items() if name.startswith(start)), None)


def text_of(value: gdb.Value) -> str:
    writer = writer_for(value.type)
    assert writer is not None
    try:
        return writer(value)
    except (Unreadable, gdb.MemoryError) as error:
        return f"<invalid: {error}>"
    except gdb.error as error:
        return "<optimized out>" if value.is_optimized_out else f"<unavailable: {error}>"


class Number:
    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> str:
        return text_of(self._value)


class Printers(gdb.printing.PrettyPrinter):  # type: ignore[misc]
    def __call__(self, value: gdb.Value) -> Number | None:
        # For a reference gdb shows the address, and then asks again for what is there.
        return Number(value) if writer_for(value.type) is not None else None


gdb.printing.register_pretty_printer(gdb.current_objfile(), Printers("crosswise"), replace=True)
