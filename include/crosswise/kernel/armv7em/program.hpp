// A routine as its generator writes it: straight-line instructions on any number of values, each
// defined once. It has no branch and no computed address, so it is constant-time. The carry flag
// passes from one instruction to a later one, since the allocator adds nothing that changes it.
#ifndef CROSSWISE_KERNEL_ARMV7EM_PROGRAM_HPP
#define CROSSWISE_KERNEL_ARMV7EM_PROGRAM_HPP

#include <cstdint>

#include "thumb.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

// Instruction i defines the values 2i, in its result field, and 2i + 1, in its low field.
using value = std::uint16_t;
inline constexpr value no_value = 0;

struct value_pair {
  value low;
  value high;
};

enum class effect : std::uint8_t {
  none,
  constant,  // made afresh wherever it is needed
  resident,  // loaded afresh wherever it is needed
  load,      // defines the low field
  store,
  result,      // defines the result field
  pair,        // defines both
  accumulate,  // overwrites its inputs in the low and result fields
};

inline constexpr unsigned input_fields[] = {first_field, second_field, low_field, result_field};

struct instruction {
  encoding bits;
  effect kind;
  value inputs[4];  // in the order of input_fields
};

inline constexpr size_t most_instructions = 1792;

class program {
 public:
  // The routine's arguments: three addresses, and a word.
  static constexpr value output = 2;
  static constexpr value left = 4;
  static constexpr value right = 6;
  static constexpr value word = 8;
  static constexpr size_t first_instruction = 5;

  constexpr value load(value address, size_t i) noexcept {
    return low_of(append(thumb::ldr | static_cast<encoding>(4 * i), effect::load, address));
  }

  // Word i of the left operand, if the output does not overlap that.
  constexpr value resident(size_t i) noexcept {
    has_residents = true;
    return append(thumb::ldr | 1U << first_field | static_cast<encoding>(4 * i), effect::resident);
  }

  // The output may be an operand, so each word of those must be loaded before it is overwritten.
  constexpr void store(size_t i, value x) noexcept {
    append(thumb::str | static_cast<encoding>(4 * i), effect::store, output, no_value, x);
  }

  constexpr value constant(std::uint32_t x) noexcept {
    if (const encoding bits = thumb::move_immediate(x)) return append(bits, effect::constant);
    const value low = append(thumb::movw(x & 0xffff), effect::constant);
    return append(thumb::movt(x >> 16), effect::accumulate, no_value, no_value, no_value, low);
  }

  // x y + c + d, where an addend may be missing.
  constexpr value_pair multiply_add(value x, value y, value c = no_value,
                                    value d = no_value) noexcept {
    if (c == no_value && d == no_value) return pair_of(append(thumb::umull, effect::pair, x, y));
    if (c == no_value) c = constant(0);
    if (d == no_value) d = constant(0);
    return pair_of(append(thumb::umaal, effect::accumulate, x, y, c, d));
  }

  // sum + x y, which must fit two words.
  constexpr value_pair accumulate(value_pair sum, value x, value y) noexcept {
    return pair_of(append(thumb::umlal, effect::accumulate, x, y, sum.low, sum.high));
  }

  // The next two work modulo B.
  constexpr value multiply_low(value x, value y, value addend = no_value) noexcept {
    return append(addend == no_value ? thumb::mul : thumb::mla, effect::result, x, y, addend);
  }
  constexpr value subtract_product(value from, value x, value y) noexcept {
    return append(thumb::mls, effect::result, x, y, from);
  }

  // y is first shifted as `shifted` does.
  constexpr value apply(alu op, value x, value y, int shift = 0) noexcept {
    return append(thumb::with_register(op, shift), effect::result, x, y);
  }

  constexpr value apply_constant(alu op, value x, std::uint32_t y) noexcept {
    encoding bits = thumb::with_immediate(op, y);
    if (bits == 0 && op == alu::bit_and) bits = thumb::with_immediate(alu::bit_clear, ~y);
    if (bits == 0 && op == alu::sbcs) bits = thumb::with_immediate(alu::adcs, ~y);
    return bits != 0 ? append(bits, effect::result, x) : apply(op, x, constant(y));
  }

  // Left by a positive count, and right by a negative one.
  constexpr value shifted(value x, int shift) noexcept {
    return append(thumb::with_register(alu::bit_or, shift) | thumb::no_first, effect::result,
                  no_value, x);
  }

  // After set_selector(mask), selected(x, y) is x if that was all ones, and y if it was zero.
  constexpr void set_selector(value mask) noexcept {
    append(thumb::uadd8, effect::result, mask, mask);
  }
  constexpr value selected(value x, value y) noexcept {
    return append(thumb::sel, effect::result, x, y);
  }

  // Zero if x is negative as a signed word.
  constexpr value at_least_zero(value x) noexcept {
    return append(thumb::usat_31, effect::result, x);
  }

  instruction steps[most_instructions] = {};
  size_t size = first_instruction;
  bool has_residents = false;

 private:
  constexpr value append(encoding bits, effect kind, value first = no_value,
                         value second = no_value, value low = no_value,
                         value result = no_value) noexcept {
    steps[size] = {bits, kind, {first, second, low, result}};
    return static_cast<value>(2 * size++);
  }

  static constexpr value low_of(value result) noexcept { return static_cast<value>(result + 1); }
  static constexpr value_pair pair_of(value result) noexcept { return {low_of(result), result}; }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_PROGRAM_HPP
