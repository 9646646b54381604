// Zeroing that no optimiser removes: of an object, and of the stack that a routine has used.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "limb.hpp"

// A later call could save the registers, with whatever they hold, on the stack.
#if defined(__has_attribute) && (defined(__x86_64__) || defined(__aarch64__))
#if __has_attribute(zero_call_used_regs)
#define CROSSWISE_CLEARS_REGISTERS __attribute__((zero_call_used_regs("all")))
#endif
#endif
#ifndef CROSSWISE_CLEARS_REGISTERS
#define CROSSWISE_CLEARS_REGISTERS
#endif

namespace crosswise::detail::inline CROSSWISE_TARGET {

inline void wipe_bytes(void* data, size_t size) noexcept {
#ifdef __GNUC__
  if (size != 0) std::memset(data, 0, size);
  asm volatile("" : : "r"(data) : "memory");
#else
  for (size_t i = 0; i < size; ++i) static_cast<volatile unsigned char*>(data)[i] = 0;
#endif
}

// What a routine's callees hold on the stack, in bytes: values, which a compiler may copy, and
// blocks of scratch.
struct callee_stack {
  size_t values = 0;
  size_t blocks = 0;
};

// Whether a short loop keeps its values in registers, and so leaves nothing to wipe.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__NO_INLINE__)
inline constexpr bool loops_in_registers = CROSSWISE_POINTER_BITS == 64;
#else
inline constexpr bool loops_in_registers = false;
#endif

#ifdef __GNUC__

// The margin is for saved registers and red zones. Unoptimised code has a frame for every call, and
// a slot for every value, vector registers too. tests/stack/wiping.cpp shows that these suffice.
#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__)
inline constexpr size_t frame_growth = 1;
inline constexpr size_t frame_margin = 80 * sizeof(void*);
#else
inline constexpr size_t frame_growth = 3;
inline constexpr size_t frame_margin = CROSSWISE_MICROCONTROLLER != 0 ? 3072 : 20480;
#endif

constexpr size_t frames_for(callee_stack held) noexcept {
  return held.blocks + frame_growth * held.values + frame_margin;
}

// An address just below the caller's frame.
CROSSWISE_NOINLINE inline std::uintptr_t below_frame() noexcept {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

// newlib's memset saves registers below the block that it clears, and where one wiping routine
// calls another, those hold secrets. This takes the place of its frame, and saves none.
CROSSWISE_NOINLINE inline void wipe_last_frame() noexcept {
  volatile std::uintptr_t frame[8];
  for (auto& slot : frame) slot = 0;
}

// Zeroes the stack from the caller's frame down to this address.
CROSSWISE_NOINLINE inline void wipe_stack_to(std::uintptr_t lowest) noexcept {
  const size_t size = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - lowest;
  void* const block = __builtin_alloca(size);
  wipe_bytes(block, size);
  if constexpr (CROSSWISE_MICROCONTROLLER != 0) {
    wipe_last_frame();
    asm volatile("" : : "r"(block));
  }
}

template <class Body>
CROSSWISE_NOINLINE auto in_own_frame(std::uintptr_t& bottom, const Body& body) {
  bottom = below_frame();
  return body();
}

// wipe_stack_to cannot reach its own frame, or what aligns its block. So the body runs below those.
template <class Body>
CROSSWISE_CLEARS_REGISTERS CROSSWISE_NOINLINE auto below_gap(std::uintptr_t& bottom,
                                                             const Body& body) {
  unsigned char
      gap[frame_growth * frame_growth * 8 * sizeof(void*) + size_t{2} * __BIGGEST_ALIGNMENT__];
  asm volatile("" : : "r"(&gap) : "memory");
  return in_own_frame(bottom, body);
}

struct stack_wiper {
  CROSSWISE_INLINE constexpr ~stack_wiper() {
    if (!__builtin_is_constant_evaluated()) wipe_stack_to(bottom - margin);
  }

  size_t margin;
  std::uintptr_t bottom;
};

template <class T>
concept returns_in_registers =
    sizeof(T[1]) <= 2 * sizeof(void*) && std::is_trivially_copyable_v<T> &&
    std::is_default_constructible_v<T> && std::is_copy_assignable_v<T>;

// Returns body(), and then zeroes the stack that it has used, even if it throws. That is its own
// frame, which is measured, and what its callees take below that. A callee that does this
// itself need not count. The body should be a CROSSWISE_LAMBDA, so that its frame is the measured
// one.
template <class Body>
CROSSWISE_INLINE constexpr auto with_wiped_frames(callee_stack below, const Body& body) {
  if (__builtin_is_constant_evaluated()) return body();
  using result = decltype(body());
  if constexpr (returns_in_registers<result>) {
    // The wiping itself would save those registers, so the result waits in memory meanwhile.
    result waiting{};
    with_wiped_frames(below, [&]() CROSSWISE_LAMBDA { waiting = body(); });
    const result value = waiting;
    wipe_bytes(&waiting, sizeof waiting);
    return value;
  } else {
    stack_wiper at_exit{frames_for(below), 0};
    return below_gap(at_exit.bottom, body);
  }
}

#else

template <class Body>
constexpr auto with_wiped_frames(callee_stack, const Body& body) {
  return body();
}

#endif

}  // namespace crosswise::detail::inline CROSSWISE_TARGET

#undef CROSSWISE_CLEARS_REGISTERS
