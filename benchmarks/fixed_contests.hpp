// uint<N> against GMP's mpn layer, which has no allocation or size bookkeeping.
#pragma once

#include <gmp.h>

#include <crosswise/uint.hpp>
#include <cstring>
#include <new>

#include "contest.hpp"

// Exported, but not in gmp.h.
extern "C" void __gmpn_mullo_n(mp_ptr, mp_srcptr, mp_srcptr, mp_size_t);

namespace bench {

namespace cw = crosswise;

// Every contender works in these, so all meet the same cache lines. Operands never change, apart
// from the chains' own, which each stretch starts afresh.
enum class slot : unsigned char { a, b, divisor, result, spare, check };

inline void* address_of(slot which, size_t offset = 0) {
  constexpr size_t stride = 4 * 4096 + 640;
  alignas(4096) static unsigned char memory[6 * stride];
  return memory + static_cast<size_t>(which) * stride + offset;
}

template <size_t Bits>
class fixed_contests {
 public:
  using narrow = cw::uint<Bits>;
  using wide = cw::uint<2 * Bits>;
  using quotient_and_remainder = cw::divmod_result<narrow>;

  fixed_contests() {
    for (narrow* const x : {&a, &b}) {
      fill_random(x, sizeof(narrow));
      *x = (*x << 1) | 1;
      set_bit(*x, Bits - 1);
    }
    divisor = b >> (Bits / 2 + 3);
    check_against_gmp();
  }

  narrow a;
  narrow b;
  narrow divisor;

  [[nodiscard]] contest sum(const char* pattern = "throughput", size_t offset = 0) const {
    return make(
        "add", pattern, cw::operation::add, offset, [](places p) { new (p.r) narrow(*p.a + *p.b); },
        [](places p) { mpn_add_n(raw(p.r), raw(p.a), raw(p.b), n); });
  }

  [[nodiscard]] contest wide_product() const {
    contest entry = make(
        "mul_wide", "throughput", cw::operation::mul_wide, 0,
        [](places p) { new (p.r) wide(mul_wide(*p.a, *p.b)); },
        [](places p) { mpn_mul_n(raw(p.r), raw(p.a), raw(p.b), n); });
    constexpr double digits = (Bits + 51) / 52;  // NOLINT(*-integer-division): it rounds up
    if (entry.kernel.find("crosswise") != std::string_view::npos)
      entry.multiply_adds = digits * digits / cw::native_lanes;
    return entry;
  }

  [[nodiscard]] contest wide_square() const {
    return make(
        "square_wide", "throughput", cw::operation::square, 0,
        [](places p) { new (p.r) wide(square_wide(*p.a)); },
        [](places p) { mpn_sqr(raw(p.r), raw(p.a), n); });
  }

  // In a chain each step needs the result of the last.
  [[nodiscard]] std::vector<contest> all() const {
    using cw::operation;
    std::vector<contest> list{
        sum(),
        sum("unaligned", 16),
        make(
            "add", "chain", operation::add, 0, [](places p) { *p.r += *p.b; },
            [](places p) { mpn_add_n(raw(p.r), raw(p.r), raw(p.b), n); }),
        make(
            "add", "assign", operation::add, 0, [](places p) { *p.r = *p.a + *p.b; },
            [](places p) { mpn_add_n(raw(p.r), raw(p.a), raw(p.b), n); }),
        make(
            "sub", "throughput", operation::sub, 0, [](places p) { new (p.r) narrow(*p.a - *p.b); },
            [](places p) { mpn_sub_n(raw(p.r), raw(p.a), raw(p.b), n); }),
        make(
            "sub", "chain", operation::sub, 0, [](places p) { *p.r -= *p.b; },
            [](places p) { mpn_sub_n(raw(p.r), raw(p.r), raw(p.b), n); }),
        make(
            "mul", "throughput", operation::mul, 0, [](places p) { new (p.r) narrow(*p.a * *p.b); },
            [](places p) { __gmpn_mullo_n(raw(p.r), raw(p.a), raw(p.b), n); }),
        make(
            "mul", "chain", operation::mul, 0, [](places p) { *p.r *= *p.b; },
            [](places& p) {
              __gmpn_mullo_n(raw(p.spare), raw(p.r), raw(p.b), n);
              std::swap(p.r, p.spare);
            }),
        wide_product(),
        wide_square(),
    };
    const auto divide = [](places p) {
      new (p.spare) quotient_and_remainder(divmod(*p.r, *p.divisor));
    };
    const auto gmp_divide = [](places p) {
      mpn_tdiv_qr(raw(p.spare), raw(p.spare) + n, 0, raw(p.r), n, raw(p.divisor), divisor_limbs);
    };
    // The remainder decides one bit of the next dividend's top limb.
    const auto chained = [](auto step) {
      return [step](places p) {
        step(p);
        if constexpr (Bits % 64 != 1) raw(p.r)[n - 1] ^= raw(p.spare)[n] & 1;
      };
    };
    list.push_back(make("divmod", "throughput", operation::div, 0, divide, gmp_divide));
    list.push_back(
        make("divmod", "chain", operation::div, 0, chained(divide), chained(gmp_divide)));
    list.push_back(make(
        "divmod", "by a limb", operation::div, 0,
        [](places p) { new (p.r) quotient_and_remainder(divmod(*p.a, p.divisor->limbs()[0])); },
        [](places p) { mpn_tdiv_qr(raw(p.r), raw(p.r) + n, 0, raw(p.a), n, raw(p.divisor), 1); }));
    list.back().kernel = "reciprocal";
    return list;
  }

 private:
  static constexpr mp_size_t n = narrow::limb_count;
  static constexpr mp_size_t divisor_limbs = cw::uint<Bits - Bits / 2 - 3>::limb_count;

  struct places {
    narrow* a;
    narrow* b;
    narrow* divisor;
    narrow* r;  // starts as a
    narrow* spare;
  };

  static mp_limb_t* raw(void* x) { return static_cast<mp_limb_t*>(x); }

  [[nodiscard]] places set_up(size_t offset) const {
    const auto put = [=](slot where, const narrow& x) {
      return new (address_of(where, offset)) narrow(x);
    };
    return {put(slot::a, a), put(slot::b, b), put(slot::divisor, divisor), put(slot::result, a),
            put(slot::spare, a)};
  }

  template <class Body>
  [[nodiscard]] work timed(size_t offset, Body body) const {
    return [self = *this, offset, body, ready = places{}](size_t times) mutable {
      // A stretch begins with a batch of one, which is never timed.
      if (times == 1) ready = self.set_up(offset);
      for (places local = ready; times != 0; --times) {
        body(local);
        asm volatile("" : : : "memory");
      }
    };
  }

  template <class Ours, class Gmp>
  [[nodiscard]] contest make(const char* operation, const char* pattern, cw::operation kind,
                             size_t offset, Ours ours, Gmp gmp) const {
    return {operation,           pattern,           Bits, cw::kernel_name(kind, Bits),
            timed(offset, ours), timed(offset, gmp)};
  }

  void check_against_gmp() const {
    const places p = set_up(0);
    mp_limb_t* const out = raw(address_of(slot::check));
    const auto agree = [&]<size_t Width>(const char* what, const cw::uint<Width>& ours,
                                         const mp_limb_t* theirs, size_t count) {
      require_agreement(
          cw::uint<Width>{cw::uint<2 * n * cw::limb_bits>::from_limbs({theirs, count})} == ours,
          what, Bits);
    };
    mpn_add_n(out, raw(p.a), raw(p.b), n);
    agree("add", a + b, out, n);
    mpn_sub_n(out, raw(p.a), raw(p.b), n);
    agree("sub", a - b, out, n);
    __gmpn_mullo_n(out, raw(p.a), raw(p.b), n);
    agree("mul", a * b, out, n);
    mpn_mul_n(out, raw(p.a), raw(p.b), n);
    agree("mul_wide", mul_wide(a, b), out, 2 * n);
    mpn_sqr(out, raw(p.a), n);
    agree("square_wide", square_wide(a), out, 2 * n);
    mpn_tdiv_qr(out, out + n, 0, raw(p.a), n, raw(p.divisor), divisor_limbs);
    agree("quotient", a / divisor, out, n - divisor_limbs + 1);
    agree("remainder", a % divisor, out + n, divisor_limbs);
  }
};

}  // namespace bench
