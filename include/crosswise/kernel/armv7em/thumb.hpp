// The 32-bit Thumb encodings that generated routines use, from the ARMv7-M Architecture Reference
// Manual. The first halfword is the upper one, and the register fields are left at zero.
#ifndef CROSSWISE_KERNEL_ARMV7EM_THUMB_HPP
#define CROSSWISE_KERNEL_ARMV7EM_THUMB_HPP

#include <cstdint>

#include "../../base/limb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

using encoding = std::uint32_t;

// Where the register numbers go.
inline constexpr unsigned first_field = 16;  // the first operand, or an address
inline constexpr unsigned second_field = 0;
inline constexpr unsigned low_field = 12;    // a product's low word, or what is loaded or stored
inline constexpr unsigned result_field = 8;  // also a product's high word

inline constexpr unsigned stack_pointer = 13;
inline constexpr unsigned link_register = 14;
inline constexpr unsigned program_counter = 15;

// The arithmetic ones that end in s set the flags.
enum class alu : encoding {
  bit_and = 0x00,
  bit_clear = 0x02,
  bit_or = 0x04,
  bit_or_not = 0x06,
  add = 0x10,
  adds = 0x11,
  adc = 0x14,
  adcs = 0x15,
  sbc = 0x16,
  sbcs = 0x17,
  sub = 0x1a,
  subs = 0x1b,
};

namespace thumb {

inline constexpr encoding ldr = 0xf8d00000;  // these two take an offset of 12 bits
inline constexpr encoding str = 0xf8c00000;
inline constexpr encoding umull = 0xfba00000;
inline constexpr encoding umlal = 0xfbe00000;
inline constexpr encoding umaal = 0xfbe00060;
inline constexpr encoding mul = 0xfb00f000;
inline constexpr encoding mla = 0xfb000000;
inline constexpr encoding mls = 0xfb000010;
inline constexpr encoding usat_31 = 0xf380001f;
inline constexpr encoding uadd8 = 0xfa80f040;
inline constexpr encoding sel = 0xfaa0f080;

// As the first operand of an or, this makes it a move.
inline constexpr encoding no_first = program_counter << first_field;

// The second operand is shifted left by a positive count, and right by a negative one.
constexpr encoding with_register(alu op, int shift = 0) noexcept {
  const auto count = static_cast<encoding>(shift < 0 ? -shift : shift);
  return 0xea000000 | static_cast<encoding>(op) << 20 | count / 4 << 12 | count % 4 << 6 |
         (shift < 0 ? 0x10U : 0U);
}

constexpr encoding scattered(encoding twelve_bits) noexcept {
  return twelve_bits >> 11 << 26 | (twelve_bits >> 8 & 7) << 12 | (twelve_bits & 0xff);
}

// Zero unless x is all ones, or a byte at any position.
constexpr encoding with_immediate(alu op, std::uint32_t x) noexcept {
  const encoding bits = 0xf0000000 | static_cast<encoding>(op) << 20;
  if (x <= 0xff) return bits | x;
  if (x == 0xffffffff) return bits | scattered(0x3ff);
  encoding shift = 1;
  while (x >> shift > 0xff) ++shift;
  return x >> shift << shift == x ? bits | scattered((32 - shift) << 7 | (x >> shift & 0x7f)) : 0;
}

constexpr encoding movw(std::uint32_t half) noexcept {
  return 0xf2400000 | half >> 12 << 16 | scattered(half & 0xfff);
}
constexpr encoding movt(std::uint32_t half) noexcept { return movw(half) | 0x00800000; }

// Zero if no one instruction makes x.
constexpr encoding move_immediate(std::uint32_t x) noexcept {
  if (const encoding plain = with_immediate(alu::bit_or, x)) return plain | no_first;
  if (const encoding inverted = with_immediate(alu::bit_or_not, ~x)) return inverted | no_first;
  return x <= 0xffff ? movw(x) : 0;
}

constexpr encoding move(unsigned to, unsigned from) noexcept {
  return with_register(alu::bit_or) | no_first | to << result_field | from;
}

constexpr encoding at_stack(encoding access, unsigned reg, unsigned word) noexcept {
  return access | stack_pointer << first_field | reg << low_field | 4 * word;
}
// A store at the stack pointer, changed to lower that first by fewer than 64 words.
constexpr encoding store_below(encoding store, unsigned words) noexcept {
  return 0xf84d0d00 | (store & 15U << low_field) | 4 * words;
}
constexpr encoding grow_stack(unsigned words) noexcept { return 0xf2ad0d00 | scattered(4 * words); }
constexpr encoding shrink_stack(unsigned words) noexcept {
  return 0xf20d0d00 | scattered(4 * words);
}

// These two save the link register with a set of others, and return through it.
constexpr encoding push(unsigned set) noexcept {
  return set == 0 ? 0xf84ded04 : 0xe92d0000 | set | 1U << link_register;
}
constexpr encoding pop(unsigned set) noexcept {
  return set == 0 ? 0xf85dfb04 : 0xe8bd0000 | set | 1U << program_counter;
}

}  // namespace thumb

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_THUMB_HPP
