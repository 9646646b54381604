// What a modulus<N> stores, how that is found, and arithmetic on the limbs of its residues.
// Constant-time, in the modulus too, but for what its maker has said is public.
#pragma once

#include "../../algorithm/modular/ring_operations.hpp"
#include "../../kernel/schoolbook/secret_divide.hpp"
#include "../prime/powers.hpp"

namespace crosswise {

template <std::size_t Bits>
class CROSSWISE_LAYOUT residue;

}  // namespace crosswise

namespace crosswise::detail {

// With R = B^length. Every limb past that length is zero, here and in each residue.
template <std::size_t N>
struct CROSSWISE_LAYOUT modulus_constants {
  limb m[N];
  limb one[N];  // R
  limb r_squared[N];
  limb minus_inverse;
  std::size_t length;
  const ring_operations* shorter;  // null if the length is N
  std::uint32_t life;              // `living`, until a checked build's destructor runs

  static constexpr std::uint32_t living = 0x6d6f6475;
};

// What may choose a branch while a modulus is set up and used.
enum class disclosure { nothing, length, value };

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// Values are in Montgomery's form, and below m. Results start as zero, or as values.
template <size_t N>
struct residue_arithmetic {
  using length = ring_length<N>;
  using block = stack_arena<ring_scratch(N)>;

  [[nodiscard]] constexpr size_t used() const noexcept {
    return c.shorter == nullptr ? N : c.length;
  }
  [[nodiscard]] constexpr modulus_form form() const noexcept {
    return {c.m, used(), c.minus_inverse, false};
  }

  template <sum_op Op>
  CROSSWISE_INLINE constexpr void sum(limb* r, const limb* a, const limb* b) const noexcept {
    if (c.shorter == nullptr) return ring_sum<Op, fixed<N>>(r, a, b, form());
    (Op == sum_op::add ? c.shorter->add : c.shorter->subtract)(r, a, b, form());
  }

  // Each of these takes an arena of ring_scratch(N) limbs, or else brings its own.

  // a may be any value below R.
  CROSSWISE_INLINE constexpr void multiply(limb* r, const limb* a, const limb* b,
                                           const arena& space) const noexcept {
    if (c.shorter != nullptr) return c.shorter->multiply(r, a, b, form(), space);
    if constexpr (N <= longest_short_ring) {
      short_reduced_product<N>(r, a, b, form());
    } else {
      long_reduced_product(r, a, b, form(), space);
    }
  }
  CROSSWISE_INLINE constexpr void multiply(limb* r, const limb* a, const limb* b) const noexcept {
    block space;
    multiply(r, a, b, space);
  }

  constexpr void leave(limb* r, const limb* a) const noexcept {
    const limb plain_one[N] = {1};
    multiply(r, plain_one, a);
  }

  // By Horner's rule, as many limbs at a time as the modulus has.
  CROSSWISE_NOINLINE constexpr void enter(limb* r, const limb* a, size_t count, limb negative,
                                          arena space) const noexcept {
    const size_t n = used();
    limb chunk[N] = {};
    fill_limbs(r, N, 0);
    size_t at = 0;
    while (at + n < count) at += n;
    for (bool is_top = true;; at -= n, is_top = false) {
      for (size_t i = 0; i < n; ++i) chunk[i] = at + i < count ? a[at + i] : 0;
      multiply(is_top ? r : chunk, chunk, c.r_squared, space);
      if (!is_top) sum<sum_op::add>(r, r, chunk);
      if (at == 0) break;
      multiply(r, r, c.r_squared, space);
    }
    fill_limbs(chunk, N, 0);
    sum<sum_op::sub>(chunk, chunk, r);
    copy_if(negative, r, chunk, N);
  }
  template <any_integer T>
  constexpr void enter(limb* r, const T& x, arena space) const noexcept {
    with_magnitude(x, [&](const limb* a, size_t count, limb negative) {
      enter(r, a, count, negative, space);
    });
  }
  template <any_integer T>
  constexpr void enter(limb* r, const T& x) const noexcept {
    block space;
    enter(r, x, space);
  }

  [[nodiscard]] constexpr power_task task(limb* result, const limb* base,
                                          exponent_span e) const noexcept {
    return {form(), result, base, c.one, e};
  }

  // r = base^e, which is plain.
  template <timing Timing, any_integer E>
  constexpr void power(limb* r, const limb* base, const E& e, arena space) const {
    with_exponent(e, [&](exponent_span limbs, size_t bits) {
      if constexpr (Timing == timing::constant) {
        const power_task only = task(r, base, limbs);
        c.shorter != nullptr ? c.shorter->secret_power(&only, bits, space)
                             : secret_powers<1, length>(&only, bits, space);
      } else if (limbs = without_leading_zeros(limbs); limbs.size != 0) {
        c.shorter != nullptr ? c.shorter->public_power(task(r, base, limbs), space)
                             : public_power<length>(task(r, base, limbs), space);
      } else {
        leave(r, c.one);
      }
    });
  }

  // Returns body(arena), which takes powers by a table of this many slots and holds `own` bytes of
  // values, and leaves nothing of them on the stack.
  template <class Body>
  CROSSWISE_INLINE static constexpr auto with_table(size_t slots, size_t own, const Body& body) {
    // A slot is longest in radix 2^52, and two more hold the modulus and its inverse.
    const size_t limbs =
        min_of(ring_scratch(N) + (slots + 2) * padded_row(N + N / 4 + 8), most_stack_limbs);
    constexpr size_t kernels = digit_stack(N) + (3 * N + 64) * sizeof(limb);
    constexpr size_t masks = digit_stack(N) == 0 ? gather_stack : 0;
    return with_wiped_frames({kernels, own + limbs * sizeof(limb) + masks},
                             [&]() CROSSWISE_LAMBDA { return with_block(limbs, nullptr, body); });
  }

  // The same for one power to the exponent e.
  template <timing Timing, any_integer E, class Body>
  CROSSWISE_INLINE static constexpr auto with_table_for(const E& e, size_t own, const Body& body) {
    size_t slots = fixed_slots(widest_fixed_window);
    if constexpr (Timing == timing::variable) {
      slots = with_exponent(e, [](exponent_span limbs, size_t) {
        return sliding_slots(
            sliding_window_for(significant_bits(limbs.limbs, without_leading_zeros(limbs).size)));
      });
    }
    return with_table(slots, own + sizeof(residue<N * limb_bits>), body);
  }

  const modulus_constants<N>& c;
};

// R^2 comes from a division, which a secret modulus makes about four times as long.
template <disclosure Known, size_t N>
CROSSWISE_NOINLINE constexpr void find_constants(modulus_constants<N>& c) {
  c.life = c.living;
  c.minus_inverse = form_of(c.m, N).minus_inverse;
  c.length = N;
  if constexpr (Known != disclosure::nothing) {
    // Each test reveals only whether the length ends there.
    while (c.length > 1 && reveal(choice_of(zero_mask(c.m[c.length - 1])))) --c.length;
    c.shorter = operations_for<N>(c.length);
  }
  const size_t n = c.length;
  limb power[2 * N + 1] = {};
  power[2 * n] = 1;
  if constexpr (Known == disclosure::value) {
    limb quotient[N + 2] = {};
    stack_arena<block_for(2 * N + 1)> space;
    divide_spans<N>(quotient, c.r_squared, power, 2 * n + 1, c.m, n, space);
  } else {
    limb room[secret_division_room(2 * N + 1, N)];
    secret_divide(nullptr, c.r_squared, power, 2 * n + 1, c.m, n, room);
  }
  // If the top bit is set, R is B^n - m without a product.
  if (Known == disclosure::value && sign_mask(c.m[n - 1]) != 0) {
    sub_limbs(c.one, repeated{0}, c.m, n);
  } else {
    residue_arithmetic<N>{c}.leave(c.one, c.r_squared);
  }
}

// Whether it is acceptable is always revealed.
template <size_t Bits, disclosure Known, any_integer T>
constexpr void set_modulus(modulus_constants<limbs_for(Bits)>& c, const T& value) {
  const auto set = [&]() CROSSWISE_LAMBDA {
    with_magnitude(value, [&](const limb* a, size_t count, limb negative) {
      if (negative != 0) fail<std::domain_error>("crosswise: the modulus must be positive");
      if (count == 0 || a[0] % 2 == 0)
        fail<std::domain_error>("crosswise: a modulus<N> must be odd, and so not zero");
      limb beyond = 0;
      for (size_t i = Bits / limb_bits; i < count; ++i)
        beyond |= a[i] >> excess(Bits, i * limb_bits);
      if (beyond != 0) fail<std::out_of_range>("crosswise: the modulus has more than N bits");
      for (size_t i = 0; i < limbs_for(Bits); ++i) c.m[i] = i < count ? a[i] : 0;
    });
    find_constants<Known>(c);
  };
  Known == disclosure::value ? set() : wiping<residue<Bits>, 8>(set);
}

template <timing Timing, size_t Bits, class T, class E>
constexpr uint<Bits> plain_power(const modulus_constants<limbs_for(Bits)>& c, const T& x,
                                 const E& e) {
  const residue_arithmetic<limbs_for(Bits)> arithmetic{c};
  return arithmetic.template with_table_for<Timing>(e, sizeof(T), [&](arena space) {
    uint<Bits> r;
    arithmetic.enter(r.storage, x, space);
    arithmetic.template power<Timing>(r.storage, r.storage, e, space);
    return r;
  });
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET
