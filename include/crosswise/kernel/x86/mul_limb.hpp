// A span times one limb, with mulx and the two carry flags of ADX. All of it is constant-time.
#ifndef CROSSWISE_KERNEL_X86_MUL_LIMB_HPP
#define CROSSWISE_KERNEL_X86_MUL_LIMB_HPP

#include "../../base/length.hpp"
#include "../../base/x86_syntax.hpp"
#include "../common/operand.hpp"
#include "memory.hpp"

namespace crosswise::detail::inline CROSSWISE_TARGET::x86 {

// One limb. The overflow flag chains the halves of the products; the carry flag chains the result,
// which gains the complement of the product, plus one, to subtract it.
// clang-format off
#define CROSSWISE_LIMB_STEP(high_in, high_out)                                    \
  CROSSWISE_MULX_AT(".Lcrosswise_at", a, low, high_out)                           \
  CROSSWISE_OP(adox, high_in, low)                                                \
  ".if %c[use] == 2\n not %[low]\n .endif\n"                                      \
  ".if %c[use] != 0\n" CROSSWISE_OP_AT(adcx, ".Lcrosswise_at", r, low) ".endif\n" \
  CROSSWISE_STORE(low, ".Lcrosswise_at", r)                                       \
  ".set .Lcrosswise_at, .Lcrosswise_at + 8\n"
// clang-format on

// Applies a[N] * y + carry to r[N]; returns the limb that belongs above.
template <product_use Use, size_t N>
CROSSWISE_INLINE limb mul_limb_block(limb* r, const limb* a, limb y, limb carry) noexcept {
  limb low;
  limb high;
  // clang-format off
  CROSSWISE_ADX_ASM(
      "xor %k[low], %k[low]\n .set .Lcrosswise_at, 0\n"
      ".if %c[use] == 2\n stc\n .endif\n"
      ".rept %c[n] / 2\n"
          CROSSWISE_LIMB_STEP(carry, high) CROSSWISE_LIMB_STEP(high, carry)
      ".endr\n"
      ".if %c[n] & 1\n" CROSSWISE_LIMB_STEP(carry, high) CROSSWISE_OP(mov, high, carry) ".endif\n"
      CROSSWISE_OP_NUMBER(mov, 0, k, low) CROSSWISE_OP(adox, low, carry)
      ".if %c[use] == 1\n" CROSSWISE_OP_NUMBER(adc, 0, q, carry) ".endif\n"
      ".if %c[use] == 2\n" CROSSWISE_OP_NUMBER(sbb, -1, q, carry) ".endif"
      : [low] "=&r"(low), [high] "=&r"(high), [carry] "+&r"(carry), "+m"(block_at<N>(r))
      : [r] "r"(r), [a] "r"(a), "d"(y), [n] "i"(N), [use] "i"(static_cast<int>(Use)),
        "m"(block_at<N>(a))
      : "cc");
  // clang-format on
  return carry;
}

#undef CROSSWISE_LIMB_STEP

// The same for any n. r may be a.
template <product_use Use, class Length>
CROSSWISE_INLINE limb mul_limb(limb* r, const limb* a, Length n, limb y, limb carry) noexcept {
  if constexpr (at_most<Length> == 0) {
    return carry;
  } else if constexpr (is_fixed<Length>) {
    return mul_limb_block<Use, Length::value>(r, a, y, carry);
  } else {
    const auto block = [&]<size_t N>(fixed<N>) CROSSWISE_LAMBDA {
      carry = mul_limb_block<Use, N>(r, a, y, carry);
      r += N;
      a += N;
    };
    // One block for the odd limbs, since each block ends by joining its two carries.
    switch (n % 8) {
      case 1: block(fixed<1>{}); break;
      case 2: block(fixed<2>{}); break;
      case 3: block(fixed<3>{}); break;
      case 4: block(fixed<4>{}); break;
      case 5: block(fixed<5>{}); break;
      case 6: block(fixed<6>{}); break;
      case 7: block(fixed<7>{}); break;
      default: break;
    }
    if ((n & 8) != 0) block(fixed<8>{});
    for (size_t left = n / 16; left != 0; --left) block(fixed<16>{});
    return carry;
  }
}

}  // namespace crosswise::detail::inline CROSSWISE_TARGET::x86

#endif
