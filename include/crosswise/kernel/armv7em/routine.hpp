// A generated program as a function. The compiler adds nothing to it, so neither the level of
// optimisation nor a frame pointer changes a cycle.
#ifndef CROSSWISE_KERNEL_ARMV7EM_ROUTINE_HPP
#define CROSSWISE_KERNEL_ARMV7EM_ROUTINE_HPP

#include "allocate.hpp"
#include "naked.hpp"

// An asm statement has at most 30 operands, and Clang allows a naked function nothing else.
// clang-format off
#define CROSSWISE_WORD(i) "n"(code.words[i])
#define CROSSWISE_4_WORDS(i) \
  CROSSWISE_WORD(i), CROSSWISE_WORD((i) + 1), CROSSWISE_WORD((i) + 2), CROSSWISE_WORD((i) + 3)
#define CROSSWISE_28_WORDS(i)                                                                    \
  asm volatile(".irp word, %c0,%c1,%c2,%c3,%c4,%c5,%c6,%c7,%c8,%c9,%c10,%c11,%c12,%c13,%c14,"    \
               "%c15,%c16,%c17,%c18,%c19,%c20,%c21,%c22,%c23,%c24,%c25,%c26,%c27\n"              \
               ".if \\word\n .inst.w (\\word) & 0xffffffff\n .endif\n .endr"                     \
               :                                                                                 \
               : CROSSWISE_4_WORDS(i), CROSSWISE_4_WORDS((i) + 4), CROSSWISE_4_WORDS((i) + 8),   \
                 CROSSWISE_4_WORDS((i) + 12), CROSSWISE_4_WORDS((i) + 16),                       \
                 CROSSWISE_4_WORDS((i) + 20), CROSSWISE_4_WORDS((i) + 24)                        \
               : "memory")
#define CROSSWISE_112_WORDS(i) \
  CROSSWISE_28_WORDS(i); CROSSWISE_28_WORDS((i) + 28); \
  CROSSWISE_28_WORDS((i) + 56); CROSSWISE_28_WORDS((i) + 84)
#define CROSSWISE_448_WORDS(i) \
  CROSSWISE_112_WORDS(i); CROSSWISE_112_WORDS((i) + 112); \
  CROSSWISE_112_WORDS((i) + 224); CROSSWISE_112_WORDS((i) + 336)
// clang-format on

namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em {

// A call that may also change r4, r5, r8 and r10, so that a run of calls saves those only once. The
// others may hold a frame or a base address, and so may r10 in position-independent code. These are
// no templates, since in one GCC 12 ignores a variable's register.
#ifdef __PIC__
#define CROSSWISE_GIVEN_UP "r4", "r5", "r8"
#else
#define CROSSWISE_GIVEN_UP "r4", "r5", "r8", "r10"
#endif
// clang-format off
#define CROSSWISE_CALL(...)                                                                     \
  register std::uintptr_t r0 asm("r0") = output;                                                \
  register std::uintptr_t r1 asm("r1") = left;                                                  \
  register void (*target)() asm("r12") = code;                                                  \
  asm volatile("blx %2" : "+r"(r0), "+r"(r1), "+r"(target) __VA_ARGS__ CROSSWISE_GIVEN_UP,      \
               "lr", "cc", "memory")

CROSSWISE_INLINE void call(void (*code)(), std::uintptr_t output, std::uintptr_t left) noexcept {
  CROSSWISE_CALL(: : "r2", "r3",);
}

CROSSWISE_INLINE void call(void (*code)(), std::uintptr_t output, std::uintptr_t left,
                           std::uintptr_t right) noexcept {
  register std::uintptr_t r2 asm("r2") = right;
  CROSSWISE_CALL(, "+r"(r2) : : "r3",);
}

CROSSWISE_INLINE void call(void (*code)(), std::uintptr_t output, std::uintptr_t left,
                           std::uintptr_t right, std::uintptr_t word) noexcept {
  register std::uintptr_t r2 asm("r2") = right;
  register std::uintptr_t r3 asm("r3") = word;
  CROSSWISE_CALL(, "+r"(r2), "+r"(r3) : :);
}
// clang-format on

CROSSWISE_INLINE std::uintptr_t as_argument(const void* p) noexcept {
  return reinterpret_cast<std::uintptr_t>(p);
}
CROSSWISE_INLINE std::uintptr_t as_argument(limb word) noexcept { return word; }

// Write(out, Arguments...) appends the instructions to a program.
template <auto Write, auto... Arguments>
class routine {
  static constexpr program source = [] {
    program out;
    Write(out, Arguments...);
    return out;
  }();
  static constexpr machine_code code = allocator(source).code;
  static_assert(most_instructions == size_t{4} * 448);

  // Aligned, since loads overlap only then.
  [[gnu::aligned(4)]] CROSSWISE_NAKED static void body() {
    CROSSWISE_448_WORDS(0);
    CROSSWISE_448_WORDS(448);
    CROSSWISE_448_WORDS(896);
    CROSSWISE_448_WORDS(1344);
    asm volatile("bx lr");
  }

 public:
  // It takes as many of the arguments as it needs.
  template <class... Operands>
  CROSSWISE_INLINE static void run(limb* output, Operands... operands) noexcept {
    call(body, as_argument(output), as_argument(operands)...);
  }
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::armv7em

#undef CROSSWISE_GIVEN_UP
#undef CROSSWISE_CALL
#undef CROSSWISE_WORD
#undef CROSSWISE_4_WORDS
#undef CROSSWISE_28_WORDS
#undef CROSSWISE_112_WORDS
#undef CROSSWISE_448_WORDS

#endif  // CROSSWISE_KERNEL_ARMV7EM_ROUTINE_HPP
