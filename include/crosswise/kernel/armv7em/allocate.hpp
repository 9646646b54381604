// Turns a program into machine code at compile time, on all 14 registers.
//
// The value that goes to the stack is the one whose next use is furthest off, as in Belady 1966.
// A run of n loads takes n + 1 cycles, and a store just after it is free. So loads are gathered
// into runs, and stores wait for the end of one.
#ifndef CROSSWISE_KERNEL_ARMV7EM_ALLOCATE_HPP
#define CROSSWISE_KERNEL_ARMV7EM_ALLOCATE_HPP

#include <cstdint>

#include "../../base/length.hpp"
#include "program.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

struct machine_code {
  encoding words[most_instructions] = {};  // zero where there is no instruction
};

class allocator {
 public:
  constexpr explicit allocator(const program& source) noexcept
      : steps_(source.steps), size_(source.size) {
    for (size_t i = size_; i-- != program::first_instruction;) {
      const value* const inputs = steps_[i].inputs;
      for (size_t k = 0; k < 4; ++k) later_use_[i][k] = next_use_[inputs[k]];
      for (size_t k = 0; k < 4; ++k) next_use_[inputs[k]] = static_cast<position>(i);
    }
    define(program::output, 0);
    define(program::left, 1);
    define(program::right, 2);
    define(program::word, 3);
    if (source.has_residents) occupied_ |= 1U << 1;
    for (now_ = program::first_instruction; now_ < size_; ++now_) translate(steps_[now_]);
    while (waiting_count_ != 0) release_store();
    add_frame();
  }

  machine_code code;

 private:
  using position = std::uint16_t;  // of an instruction; zero is never
  using register_set = unsigned;

  static constexpr register_set usable = 0x5fff;
  // Those that routine.hpp gives up.
#ifdef __PIC__
  static constexpr register_set scratch_registers = 0x113f;
#else
  static constexpr register_set scratch_registers = 0x153f;
#endif
  static constexpr size_t prologue_words = 2;
  static constexpr size_t look_ahead = 12;
  static constexpr size_t clean_bonus = 6;  // in eviction, for a value that needs no store
  static constexpr size_t longest_run = 8;

  constexpr void translate(const instruction& step) noexcept {
    if (step.kind == effect::constant || step.kind == effect::resident) return;
    if (step.kind != effect::store && !after_load_) make_room();
    for (const value x : step.inputs) {
      if (x != no_value && !in_register(x) && !is_constant(x)) fetch(x);
    }
    if (step.kind != effect::load && step.kind != effect::store && after_load_) end_loads();
    encoding bits = step.bits;
    unsigned registers[4] = {};
    for (const value x : step.inputs) {
      if (x != no_value && !in_register(x)) fetch(x);
    }
    for (size_t k = 0; k < 4; ++k) {
      if (step.inputs[k] == no_value) continue;
      registers[k] = register_of(step.inputs[k]);
      if (step.kind == effect::accumulate && k >= 2) registers[k] = overwritable(step, k);
      bits |= registers[k] << input_fields[k];
    }
    for (size_t k = 0; k < 4; ++k) {
      const value x = step.inputs[k];
      if (x == no_value) continue;
      next_use_[x] = later_use_[now_][k];
      if (next_use_[x] == 0) forget(x);
    }
    if (step.kind == effect::store) return hold_store(bits);
    emit(bits | define_results(step, registers), step.kind == effect::load);
  }

  // Returns the fields that name them.
  constexpr encoding define_results(const instruction& step, const unsigned* registers) noexcept {
    const auto result = static_cast<value>(2 * now_);
    const auto low = static_cast<value>(result + 1);
    const bool in_place = step.kind == effect::accumulate;
    const bool has_result = step.kind != effect::load;
    const bool has_low = in_place ? step.inputs[2] != no_value : step.kind != effect::result;
    const unsigned result_register = !has_result ? 0 : in_place ? registers[3] : take();
    const unsigned low_register = !has_low ? 0 : in_place ? registers[2] : take();
    if (has_result) define(result, result_register);
    if (has_low) define(low, low_register);
    return result_register << result_field | low_register << low_field;
  }

  // A register with input k, which the instruction may destroy.
  constexpr unsigned overwritable(const instruction& step, size_t k) noexcept {
    const value x = step.inputs[k];
    const unsigned reg = register_of(x);
    if (later_use_[now_][k] != 0 || (k == 2 && step.inputs[3] == x)) {
      const unsigned copy = take();
      emit(thumb::move(copy, reg));
      return copy;
    }
    while ((awaited() >> reg & 1) != 0) release_store();
    return reg;
  }

  // Spills first, so that no store splits the coming run of loads.
  constexpr void make_room() noexcept {
    size_t loads = 0;
    size_t i = now_;
    for (; steps_[i].kind == effect::load || steps_[i].kind == effect::constant; ++i) {
      loads += steps_[i].kind == effect::load ? 1 : 0;
    }
    for (const value x : steps_[i].inputs) loads += needs_load(x) ? 1 : 0;
    while (min_of(loads, longest_run) > set_bits(vacant())) {
      waiting_count_ != 0 ? release_store() : evict(furthest());
    }
  }

  // Brings forward the loads of the next instructions, and uses the free store.
  constexpr void end_loads() noexcept {
    for (size_t i = now_; i < min_of(size_, now_ + look_ahead); ++i) {
      if (steps_[i].kind == effect::load) break;
      for (const value x : steps_[i].inputs) {
        if (needs_load(x) && (vacant() & touched_) != 0) fetch(x);
      }
    }
    if (waiting_count_ != 0) return release_store();
    if (vacant() == 0) {
      const unsigned reg = furthest();
      if (wait_of(reg) > look_ahead) evict(reg);
    }
    if (!after_load_) return;
    // What waits long will probably have to go later, and is cheaper to save now.
    size_t longest = 2 * look_ahead;
    value chosen = no_value;
    for (unsigned reg = 0; reg <= link_register; ++reg) {
      const value x = holder_[reg];
      if (x == no_value || is_clean(x) || (slot_count_ == 0 && x != program::output)) continue;
      if (wait_of(reg) > longest) longest = wait_of(register_of(chosen = x));
    }
    if (chosen != no_value) save(chosen);
  }

  constexpr void fetch(value x) noexcept {
    const unsigned reg = take();
    if (is_constant(x)) {
      emit(steps_[x / 2].bits | reg << result_field);
    } else if (is_resident(x)) {
      emit(steps_[x / 2].bits | reg << low_field, true);
    } else {
      emit(thumb::at_stack(thumb::ldr, reg, slot_[x] - 1U), true);
    }
    define(x, reg);
  }

  // A register to write, which stays taken until it is defined. Another costs two cycles to save.
  constexpr unsigned take() noexcept {
    while ((vacant() & touched_) == 0 && waiting_count_ > 1) release_store();
    while (vacant() == 0) waiting_count_ != 0 ? release_store() : evict(furthest());
    register_set choices = vacant();
    if ((choices & touched_) != 0) {
      choices &= touched_;
    } else if ((choices >> link_register) != 0) {
      choices = 1U << link_register;
    }
    const unsigned reg = trailing_zeros(choices);
    touched_ |= 1U << reg;
    occupied_ |= 1U << reg;
    return reg;
  }

  constexpr void define(value x, unsigned reg) noexcept {
    holder_[reg] = x;
    home_[x] = static_cast<std::uint8_t>(reg + 1);
    occupied_ |= 1U << reg;
    if (next_use_[x] == 0) forget(x);
  }

  constexpr void vacate(unsigned reg) noexcept {
    home_[holder_[reg]] = 0;
    holder_[reg] = no_value;
    occupied_ &= ~(1U << reg);
  }

  constexpr void forget(value x) noexcept {
    if (in_register(x)) vacate(register_of(x));
    if (slot_[x] != 0) free_slots_[free_slot_count_++] = slot_[x];
    slot_[x] = 0;
  }

  [[nodiscard]] constexpr unsigned furthest() const noexcept {
    unsigned best = 0;
    size_t latest = 0;
    for (unsigned reg = 0; reg <= link_register; ++reg) {
      const value x = holder_[reg];
      if (x == no_value) continue;
      const size_t wait = wait_of(reg) * (is_clean(x) ? clean_bonus : 1);
      if (wait > latest) {
        latest = wait;
        best = reg;
      }
    }
    return best;
  }

  [[nodiscard]] constexpr size_t wait_of(unsigned reg) const noexcept {
    return next_use_[holder_[reg]] - now_;
  }

  constexpr void save(value x) noexcept {
    if (slot_count_ == 0) first_save_ = emitted_;
    slot_[x] = free_slot_count_ != 0 ? free_slots_[--free_slot_count_] : ++slot_count_;
    emit(thumb::at_stack(thumb::str, register_of(x), slot_[x] - 1U));
  }

  constexpr void evict(unsigned reg) noexcept {
    if (!is_clean(holder_[reg])) save(holder_[reg]);
    vacate(reg);
  }

  constexpr void hold_store(encoding bits) noexcept { waiting_[waiting_count_++] = bits; }

  constexpr void release_store() noexcept {
    emit(waiting_[0]);
    --waiting_count_;
    for (size_t i = 0; i < waiting_count_; ++i) waiting_[i] = waiting_[i + 1];
  }

  // The registers that waiting stores read.
  [[nodiscard]] constexpr register_set awaited() const noexcept {
    register_set set = 0;
    for (size_t i = 0; i < waiting_count_; ++i) {
      set |= 1U << (waiting_[i] >> first_field & 15) | 1U << (waiting_[i] >> low_field & 15);
    }
    return set;
  }

  [[nodiscard]] constexpr register_set vacant() const noexcept {
    return usable & ~occupied_ & ~awaited();
  }
  [[nodiscard]] constexpr bool in_register(value x) const noexcept { return home_[x] != 0; }
  [[nodiscard]] constexpr unsigned register_of(value x) const noexcept { return home_[x] - 1U; }
  [[nodiscard]] constexpr bool needs_load(value x) const noexcept {
    return home_[x] == 0 && (slot_[x] != 0 || is_resident(x));
  }
  [[nodiscard]] constexpr bool is_clean(value x) const noexcept {
    return slot_[x] != 0 || is_constant(x) || is_resident(x);
  }
  [[nodiscard]] constexpr bool is_resident(value x) const noexcept {
    return steps_[x / 2].kind == effect::resident;
  }
  [[nodiscard]] constexpr bool is_constant(value x) const noexcept {
    return steps_[x / 2].kind == effect::constant;
  }

  constexpr void emit(encoding bits, bool is_load = false) noexcept {
    code.words[emitted_++] = bits;
    after_load_ = is_load;
  }

  constexpr void add_frame() noexcept {
    if (slot_count_ != 0) {
      // The first store is to the lowest slot, and can make the room as it goes.
      if (slot_count_ < 64) {
        code.words[first_save_] = thumb::store_below(code.words[first_save_], slot_count_);
      } else {
        code.words[1] = thumb::grow_stack(slot_count_);
      }
      emit(thumb::shrink_stack(slot_count_));
    }
    if (touched_ != scratch_registers) {
      const register_set saved = touched_ & ~scratch_registers & ~(1U << link_register);
      code.words[0] = thumb::push(saved);
      emit(thumb::pop(saved));
    }
  }

  const instruction* steps_;
  size_t size_;
  size_t now_ = 0;
  position later_use_[most_instructions][4] = {};  // of each input, after that instruction

  // By value. A home and a slot count from 1, and are 0 for none.
  position next_use_[2 * most_instructions] = {};
  std::uint8_t home_[2 * most_instructions] = {};
  std::uint8_t slot_[2 * most_instructions] = {};

  value holder_[link_register + 1] = {};
  register_set occupied_ = 0;
  register_set touched_ = scratch_registers;

  std::uint8_t free_slots_[128] = {};
  size_t free_slot_count_ = 0;
  std::uint8_t slot_count_ = 0;
  size_t first_save_ = 0;

  encoding waiting_[16] = {};
  size_t waiting_count_ = 0;

  size_t emitted_ = prologue_words;
  bool after_load_ = false;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#endif  // CROSSWISE_KERNEL_ARMV7EM_ALLOCATE_HPP
