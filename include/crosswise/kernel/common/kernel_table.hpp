// The operations that dispatch.cpp and the library can replace. Files with different flags share
// these types, so they lie outside the target's namespace and hold no code.
//
// Each entry has the contract of the function that it is named for. One that takes no arena
// brings its own scratch.
#pragma once

#include "library.hpp"
#include "modulus_form.hpp"

namespace crosswise::detail {

struct executor_ref;

// What is left of a block of scratch. Passed by value, so returning from a function gives its share
// back. It reaches every product, so it also brings them the caller's executor, if there is one.
struct arena {
  limb* next = nullptr;
  std::size_t left = 0;
  const executor_ref* threads = nullptr;
};

struct exponent_span {
  const limb* limbs;
  std::size_t size;
};

// One power. `base` and `one` are in Montgomery's form and below the modulus; the result is plain.
// Only fixed windows need `one`.
struct power_task {
  modulus_form modulus;
  limb* result;
  const limb* base;
  const limb* one;
  exponent_span exponent;
};

struct kernel_table {
  using size_t = std::size_t;
  using in = const limb*;

  const char* name;

  // Constant-time. A sum is null where the baseline's is as fast.
  limb (*secret_sum)(bool subtract, limb* r, in a, in b, size_t n, limb carry);
  limb (*shift_left)(limb* r, in a, size_t n, unsigned shift);
  void (*shift_right)(limb* r, in a, size_t n, unsigned shift);
  limb (*mul_limb)(limb* r, in a, size_t n, limb y);
  void (*secret_product)(limb* r, in a, size_t an, in b, size_t bn);
  void (*secret_square)(limb* r, in a, size_t n);
  void (*secret_low_product)(limb* r, in a, in b, size_t n);
  void (*ring_product)(limb* r, in a, in b, const modulus_form&, arena);
  limb (*ring_quotient)(limb* room, size_t bits, limb* r, in numerator, in a, in m);
  void (*secret_powers)(const power_task* tasks, size_t count, size_t exponent_bits, arena);
  void (*wide_products)(limb* z, in a, in b, size_t length, size_t count);
  void (*montgomery_products)(limb* r, in a, in b, size_t count, const modulus_form&);

  // Variable-time.
  limb (*sum)(bool subtract, limb* r, in a, in b, size_t n, limb carry);
  void (*product)(limb* r, in a, size_t an, in b, size_t bn, arena);
  void (*square)(limb* r, in a, size_t n, arena);
  bool (*fails_cleanly)(size_t an, size_t bn, bool square, size_t block);
  void (*divide)(limb* q, limb* r, in a, size_t an, in b, size_t bn, arena);
  void (*fixed_divide)(limb* q, limb* r, in a, size_t an, in b, size_t bn);
  void (*square_root)(limb* s, in a, size_t an, arena);
  size_t (*to_chunks)(limb* chunks, in a, size_t n, unsigned base, arena);
  size_t (*from_chunks)(limb* r, in chunks, size_t count, unsigned base, arena);
  void (*public_power)(const power_task&, arena);
  void (*power_mod)(limb* x, in e, size_t en, in m, size_t n, arena);
  void (*lehmer_steps)(limb* matrix, in tops);
  void (*apply_matrix)(in matrix, limb* x, limb* y, size_t n);
  size_t half_gcd;
  size_t recursive_gcd;
};

#if CROSSWISE_DISPATCH
// dispatch.cpp sets these before main. Code that runs earlier gets the same results from the
// baseline kernels, since no representation depends on the kernel.
inline constinit const kernel_table* chosen_kernels = nullptr;
inline constinit const char* chosen_kernels_name = "none";

// A linker takes a file from a static library only if some other file needs one of its symbols.
#ifdef CROSSWISE_LINK_DISPATCH
extern const char dispatch_anchor;
[[gnu::used]] inline const char* const needs_dispatch = &dispatch_anchor;
#endif
#endif

}  // namespace crosswise::detail
