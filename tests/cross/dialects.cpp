// Instantiates every x86 assembly statement, with each branch of its assembler's conditions.
// check.py compares the machine code that the two dialects give.
#include <crosswise/base/target.hpp>

#if CROSSWISE_ADX

#include <crosswise/compiled/cpu.hpp>
#include <crosswise/kernel/linear/lehmer.hpp>
#include <crosswise/kernel/modular/safegcd.hpp>
#include <crosswise/kernel/x86/add.hpp>
#include <crosswise/kernel/x86/diagonal.hpp>
#include <crosswise/kernel/x86/friendly_sum.hpp>
#include <crosswise/kernel/x86/mul_limb.hpp>
#include <crosswise/kernel/x86/p256.hpp>
#include <crosswise/kernel/x86/window.hpp>
#include <crosswise/simd/ops/double_pair.hpp>
#include <crosswise/simd/ops/exact_float.hpp>
#include <crosswise/simd/ops/mul52-inl.hpp>

namespace crosswise::detail {

static_assert(CROSSWISE_MUL52_FMA);

// Its address reaches an instruction as a symbol.
inline constexpr limb constant = 5;

template <sum_op Op>
limb sums(limb* r, const limb* a, const limb* b, size_t n, limb carry) {
  carry = x86::straight_sum<Op, 3>(r, a, b, carry);
  carry = x86::looped_sum<Op>(r, a, b, fixed<35>{}, carry);
  carry = x86::looped_sum<Op>(r, a, b, n, carry);
  carry += x86::indexed_sum<Op>(r, a, n + carry, b, n);
  x86::friendly_sum<Op, 4, 5>(r, a, b);
  return x86::viewed_sum<Op>(r, a, masked{b, carry}, n, carry);
}
template limb sums<sum_op::add>(limb*, const limb*, const limb*, size_t, limb);
template limb sums<sum_op::sub>(limb*, const limb*, const limb*, size_t, limb);

template <size_t Width>
limb rows(limb* window, const limb* a, limb y) {
  y = x86::first_row<Width>(window, a, y);
  y = x86::next_row<Width>(window, a, y, 0);
  y = x86::next_row<Width>(window, a, y, y);
  window[Width - 1] = 0;
  y = x86::still_row<Width>(window, a, y, y);
  return x86::still_row<Width>(window, a, y, y);
}
template limb rows<1>(limb*, const limb*, limb);
template limb rows<8>(limb*, const limb*, limb);

limb products(limb* r, const limb* a, limb y) {
  y = x86::mul_limb_block<product_use{0}, 3>(r, a, y, y);
  y = x86::mul_limb_block<product_use{1}, 4>(r, a, y, y);
  y = x86::mul_limb_block<product_use{2}, 5>(r, a, y, y);
  x86::add_at_top<4>(r, *a, y);
  x86::add_at_top<4>(r, constant, y);
  x86::clear_p256_limbs(r, constant);
  return x86::add_diagonal<3>(r, a, x86::square_pair(y).high);
}

limb_pair pairs(limb_pair x, limb_pair& y) {
  x = sub_pairs(add_pairs(x, y), {3, limb_max});
  x = mul_signed(x.low, if_below(x.low, x.high, y.low, y.high));
  add_to_triple(x, y.low, y);
  return distance_and_smaller(x, y);
}

void steps(limb* r, const limb* a) {
  subtract_and_sort(r[0], r[1], r[2], r[3], a[0], a[1]);
  safegcd::step(r[0], r[1], r[2]);
  select_limbs<2>(r, a[2], a, r);
}

void lanes(const vector::vec& x, const limb* y, vector::vec& low, vector::vec& high) {
  const vector::float_mode<vector::rounding::toward_zero> mode;
  vector::mul_add52(x, y, low, high);
}

cpu_level level() { return this_cpu(); }
cpu_answers answers() { return ask_cpu(); }
limb quotient(limb& rest, limb next, limb d) { return divide_directly(rest, next, d); }

using pair = vector::double_pair::value;
pair product(pair x, pair w, pair p, pair inverse, pair rounder) {
  return vector::double_pair::product_modulo(x, w, p, inverse, rounder);
}

}  // namespace crosswise::detail

#endif
