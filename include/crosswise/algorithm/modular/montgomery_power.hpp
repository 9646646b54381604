// Powers modulo an odd run-time modulus: on limbs, or with IFMA in radix 2^52 from start to end.
// With fixed windows they are constant-time in the base, the exponent and the modulus.
#ifndef CROSSWISE_ALGORITHM_MODULAR_MONTGOMERY_POWER_HPP
#define CROSSWISE_ALGORITHM_MODULAR_MONTGOMERY_POWER_HPP

#include "../../base/wipe.hpp"
#include "../../kernel/modular/repack.hpp"
#include "montgomery_ring.hpp"
#include "windows.hpp"

#if CROSSWISE_MUL52 && !CROSSWISE_MUL52_FMA && !CROSSWISE_AVX_IFMA
#include "../../kernel/vector/montgomery52-inl.hpp"
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The slots of a machine, as rows of limbs, and `spare` limbs for its products. If they are on the
// heap, they are wiped at the end.
class slot_rows {
 public:
  constexpr slot_rows(arena& space, size_t count, size_t width, size_t spare)
      : size_(spare + line_slack + count * width),
        room_(space, size_),
        width_(width),
        spare_{room_, spare} {
    if (!std::is_constant_evaluated()) first_ = on_cache_line(first_);
    fill_limbs(first_, count * width, 0);
  }
  slot_rows(const slot_rows&) = delete;
  slot_rows& operator=(const slot_rows&) = delete;
  constexpr ~slot_rows() {
    if (!std::is_constant_evaluated() && room_.is_on_heap())
      wipe_bytes(room_, size_ * sizeof(limb));
  }

  [[nodiscard]] constexpr const arena& spare() const noexcept { return spare_; }
  [[nodiscard]] constexpr limb* row(size_t slot) const noexcept { return first_ + slot * width_; }
  constexpr void copy(size_t r, size_t a) const noexcept { copy_limbs(row(r), row(a), width_); }

  // Fetches the first `count` limbs of slot r from the table, each from the entry that `index`
  // names for its place in a block.
  constexpr void gather(size_t r, size_t count, size_t window, const limb* index) const noexcept {
    gather_row(row(r), count, row(table_slot), width_, size_t{1} << window, index);
  }

 private:
  size_t size_;
  scratch room_;
  size_t width_;
  arena spare_;
  limb* first_ = room_ + spare_.left;
};

template <class Length>
class limb_machine : public slot_rows {
 public:
  constexpr limb_machine(arena& space, size_t count, const power_task* task)
      : slot_rows(space, count, padded_row(length(task)), ring_scratch(length(task))),
        task_(task) {}

  constexpr void enter(size_t slot, const limb* power_task::* value) const noexcept {
    copy_limbs(row(slot), task_->*value, length(task_));
  }
  constexpr void multiply(size_t r, size_t a, size_t b) const {
    ring_product<Length>(row(r), row(a), row(b), task_->modulus, spare());
  }
  constexpr void fetch(size_t r, size_t position, size_t window) const noexcept {
    limb same[row_block];
    fill_limbs(same, row_block, window_at(task_->exponent, position, window));
    gather(r, padded_row(length(task_)), window, same);
  }
  constexpr void finish() const {
    leave_ring<Length>(task_->result, row(0), task_->modulus, spare());
  }

 private:
  static constexpr Length length(const power_task* task) noexcept {
    return as_length<Length>(task->modulus.length);
  }

  const power_task* task_;
};

// The same with straight-line products, for a run-time length that is short. Products::of<N> is the
// one for N limbs.
template <size_t Longest, class Products>
class short_machine : public limb_machine<size_t> {
 public:
  constexpr short_machine(arena& space, size_t count, const power_task* task)
      : limb_machine(space, count, task),
        form_(&task->modulus),
        product_(with_fixed<1, Longest>(
            form_->length, []<size_t N>(fixed<N>) { return Products::template of<N>; })) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a power knows its machine's type
  constexpr void multiply(size_t r, size_t a, size_t b) const noexcept {
    product_(row(r), row(a), row(b), *form_);
  }

 private:
  const modulus_form* form_;
  void (*product_)(limb*, const limb*, const limb*, const modulus_form&) noexcept;
};

struct window_products {
  template <size_t N>
  static constexpr auto of = short_ring_product<N>;
};

// The digits of Width bits that hold n limbs four times over.
template <size_t Width>
constexpr size_t lazy_digits_for(size_t n) noexcept {
  return ceil_div(n * limb_bits + 2, Width);
}

// Writes x B^n, given modulo m[n], as the `count` digits of x 2^(Width count) modulo m.
template <size_t Width>
void enter_digits(limb* digits, size_t count, size_t stride, const limb* x,
                  const modulus_form& form, arena space) {
  const size_t n = form.length;
  const scratch scaled(space, 2 * n);
  copy_limbs(scaled, x, n);
  double_modulo(scaled, count * Width - n * limb_bits, form.m, n, scaled + n);
  spread_limbs<Width>(digits, count, stride, scaled, n);
}

// Makes the task's result from `count` digits of a value below 2m.
template <size_t Width>
void leave_digits(const power_task& task, const limb* digits, size_t count, size_t stride,
                  arena space) {
  const size_t n = task.modulus.length;
  gather_limbs<Width>(task.result, n, digits, count, stride);
  reduce_once(task.result, task.result, 0, task.modulus.m, n, scratch(space, n));
}

#if CROSSWISE_MUL52 && !CROSSWISE_MUL52_FMA && !CROSSWISE_AVX_IFMA

// Ways powers side by side, with moduli of one length. Slot `count` holds the moduli.
template <size_t Ways>
class digit_machine : public slot_rows {
  using product = void (*)(limb*, const limb*, const limb*, const limb*, const limb*,
                           size_t) noexcept;

  struct kernel_choice {
    size_t width;
    product run;
  };

  // A few widths serve all lengths; they are those of RSA's usual moduli and primes.
  template <size_t Vectors, size_t... More>
  static kernel_choice kernel_for(size_t lanes) noexcept {
    constexpr size_t width = Vectors * lane_group;
    if constexpr (sizeof...(More) != 0 &&
                  width < Ways * lazy_digits_for<52>(longest_digit_power(Ways))) {
      if (lanes > width) return kernel_for<More...>(lanes);
    }
    return {width, montgomery52<Ways, Vectors>};
  }
  static kernel_choice kernel_of(size_t n) noexcept {
    return kernel_for<3, 4, 5, 8, 10, 15, 20>(Ways * lazy_digits_for<52>(n));
  }

 public:
  digit_machine(arena& space, size_t count, const power_task* tasks)
      : slot_rows(space, count + 1, kernel_of(tasks->modulus.length).width,
                  2 * tasks->modulus.length),
        tasks_(tasks),
        kernel_(kernel_of(tasks->modulus.length)),
        digits_(lazy_digits_for<52>(tasks->modulus.length)),
        moduli_(row(count)) {
    for (size_t way = 0; way < Ways; ++way) {
      const modulus_form& form = tasks[way].modulus;
      spread_limbs<52>(moduli_ + way, digits_, Ways, form.m, form.length);
      minus_inverses_[way] = form.minus_inverse;
    }
  }

  void enter(size_t slot, const limb* power_task::* value) const {
    for (size_t way = 0; way < Ways; ++way) {
      enter_digits<52>(row(slot) + way, digits_, Ways, tasks_[way].*value, tasks_[way].modulus,
                       spare());
    }
  }
  void multiply(size_t r, size_t a, size_t b) const noexcept {
    kernel_.run(row(r), row(a), row(b), moduli_, minus_inverses_, digits_);
  }
  void fetch(size_t r, size_t position, size_t window) const noexcept {
    limb index[row_block];
    for (size_t lane = 0; lane < row_block; ++lane)
      index[lane] = window_at(tasks_[lane % Ways].exponent, position, window);
    gather(r, kernel_.width, window, index);
  }
  void finish() const {
    fill_limbs(row(1), kernel_.width, 0);
    fill_limbs(row(1), Ways, 1);
    multiply(0, 0, 1);
    for (size_t way = 0; way < Ways; ++way)
      leave_digits<52>(tasks_[way], row(0) + way, digits_, Ways, spare());
  }

 private:
  const power_task* tasks_;
  kernel_choice kernel_;
  size_t digits_;
  limb* moduli_;
  limb minus_inverses_[Ways];
};

#else

template <size_t Ways>
using digit_machine = limb_machine<size_t>;  // and never chosen

#endif

// `bits` is public, and covers every exponent.
template <class Machine>
constexpr void run_fixed_windows(const power_task* tasks, size_t bits, arena space) {
  const size_t window = fixed_window_for(bits);
  const Machine slots(space, fixed_slots(window), tasks);
  slots.enter(table_slot, &power_task::one);
  slots.enter(table_slot + 1, &power_task::base);
  fixed_window_power(slots, bits, window);
  slots.finish();
}

template <class Machine>
constexpr void run_sliding_windows(const power_task& task, arena space) {
  const size_t window =
      sliding_window_for(significant_bits(task.exponent.limbs, task.exponent.size),
                         widest_window_for(task.modulus.length));
  const Machine slots(space, sliding_slots(window), &task);
  slots.enter(0, &power_task::base);
  sliding_power(slots, task.exponent, window);
  slots.finish();
}

// Ways powers with moduli of one length.
template <size_t Ways, class Length>
constexpr void secret_powers(const power_task* tasks, size_t bits, arena space) {
  if (const kernel_table* best = dispatched(as_length<Length>(tasks->modulus.length)))
    return best->secret_powers(tasks, Ways, bits, space);
  if constexpr (has_digit_power && !is_fixed<Length>) {
    if (!std::is_constant_evaluated() && takes_digit_power(tasks->modulus.length, Ways)) {
      return run_fixed_windows<digit_machine<Ways>>(tasks, bits, space);
    }
  }
  if constexpr (Ways == 1) {
    run_fixed_windows<limb_machine<Length>>(tasks, bits, space);
  } else {
    for (size_t way = 0; way < Ways; ++way) secret_powers<1, Length>(tasks + way, bits, space);
  }
}

// The path depends on the exponent, whose top limb is not zero.
template <class Length = size_t>
constexpr void public_power(const power_task& task, arena space) {
  if (const kernel_table* best = dispatched(as_length<Length>(task.modulus.length)))
    return best->public_power(task, space);
  if constexpr (has_digit_power && !is_fixed<Length>) {
    if (!std::is_constant_evaluated() && takes_digit_power(task.modulus.length, 1)) {
      return run_sliding_windows<digit_machine<1>>(task, space);
    }
  }
  if constexpr (!is_fixed<Length> && longest_straight_power != 0) {
    if (task.modulus.length <= longest_straight_power && has_window())
      return run_sliding_windows<
          short_machine<min_of(at_most<Length>, longest_straight_power), window_products>>(task,
                                                                                           space);
  }
  run_sliding_windows<limb_machine<Length>>(task, space);
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#endif
