// FLINT's fmpz behind the operators that the programs use, each as the one call that does it.
#pragma once

#include <flint/fmpz.h>

#include <compare>
#include <utility>

namespace bench {

class flint_int {
 public:
  flint_int() = default;
  flint_int(long x) { fmpz_set_si(&z_, x); }
  flint_int(const flint_int& x) { fmpz_init_set(&z_, &x.z_); }
  flint_int(flint_int&& x) noexcept : z_(std::exchange(x.z_, 0)) {}
  ~flint_int() { fmpz_clear(&z_); }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): FLINT does
  flint_int& operator=(const flint_int& x) { return fmpz_set(&z_, &x.z_), *this; }
  flint_int& operator=(flint_int&& x) noexcept { return std::swap(z_, x.z_), *this; }

#define FLINT_OPERATOR(symbol, Operand, call)                                        \
  flint_int& operator symbol##=(Operand b) { return call(&z_, &z_, raw(b)), *this; } \
  friend flint_int operator symbol(const flint_int& a, Operand b) {                  \
    flint_int r;                                                                     \
    call(&r.z_, &a.z_, raw(b));                                                      \
    return r;                                                                        \
  }                                                                                  \
  friend flint_int operator symbol(flint_int&& a, Operand b) { return std::move(a symbol## = b); }
  FLINT_OPERATOR(+, const flint_int&, fmpz_add)
  FLINT_OPERATOR(-, const flint_int&, fmpz_sub)
  FLINT_OPERATOR(*, const flint_int&, fmpz_mul)
  FLINT_OPERATOR(/, const flint_int&, fmpz_tdiv_q)
  FLINT_OPERATOR(%, const flint_int&, fmpz_mod)
  FLINT_OPERATOR(+, long, fmpz_add_si)
  FLINT_OPERATOR(-, long, fmpz_sub_si)
  FLINT_OPERATOR(*, long, fmpz_mul_si)
  FLINT_OPERATOR(/, long, fmpz_tdiv_q_si)
  FLINT_OPERATOR(%, ulong, fmpz_mod_ui)
  FLINT_OPERATOR(<<, ulong, fmpz_mul_2exp)
#undef FLINT_OPERATOR

  friend flint_int operator*(long a, const flint_int& b) { return b * a; }
  friend bool operator==(const flint_int& a, const flint_int& b) {
    return fmpz_equal(&a.z_, &b.z_) != 0;
  }
  friend bool operator==(const flint_int& a, long b) { return fmpz_equal_si(&a.z_, b) != 0; }
  friend auto operator<=>(const flint_int& a, const flint_int& b) {
    return fmpz_cmp(&a.z_, &b.z_) <=> 0;
  }
  friend flint_int gcd(const flint_int& a, const flint_int& b) {
    flint_int r;
    fmpz_gcd(&r.z_, &a.z_, &b.z_);
    return r;
  }
  friend void add_mul(flint_int& sum, const flint_int& a, const flint_int& b) {
    fmpz_addmul(&sum.z_, &a.z_, &b.z_);
  }
  explicit operator long() const { return fmpz_get_si(&z_); }

  [[nodiscard]] const fmpz* get() const { return &z_; }

 private:
  static const fmpz* raw(const flint_int& x) { return &x.z_; }
  static long raw(long x) { return x; }
  static ulong raw(ulong x) { return x; }

  fmpz z_ = 0;
};

}  // namespace bench
