// Instructions as text for both of the compiler's dialects, {AT&T|Intel}, which -masm chooses from.
//
// Arguments are in AT&T's order, with the target last. Each is the name of an operand of the asm
// statement, but for `offset`, which is an assembler's expression in a string. An instruction with
// one operand, or with the same one twice, is alike in both dialects and needs no macro.
#pragma once

#include "target.hpp"

// For statements with mulx, adcx or adox. A compiler may move any but a volatile one ahead of the
// test for them.
#if CROSSWISE_ASKS_FOR_ADX
#define CROSSWISE_ADX_ASM asm volatile
#else
#define CROSSWISE_ADX_ASM asm
#endif

// clang-format off
#define CROSSWISE_OP(name, source, target) \
  #name " {%[" #source "], %[" #target "]|%[" #target "], %[" #source "]}\n"

// The source is a number. The target has the size q, k or b, for 64, 32 or 8 bits.
#define CROSSWISE_OP_NUMBER(name, number, size, target) \
  #name " {$" #number ", %" #size "[" #target "]|%" #size "[" #target "], " #number "}\n"

// The source is the limb at base + offset.
#define CROSSWISE_OP_AT(name, offset, base, target) \
  #name " {" offset "(%[" #base "]), %[" #target "]|%[" #target "], [%[" #base "]+" offset "]}\n"

#define CROSSWISE_STORE(source, offset, base) \
  "mov {%[" #source "], " offset "(%[" #base "])|[%[" #base "]+" offset "], %[" #source "]}\n"

// target += source * scale, and no flag changes.
#define CROSSWISE_ADD_SCALED(source, scale, target)                     \
  "lea {(%[" #target "],%[" #source "]," #scale "), %[" #target "]"     \
  "|%[" #target "], [%[" #target "]+%[" #source "]*" #scale "]}\n"

// (high, low) = rdx * source.
#define CROSSWISE_MULX(source, low, high)                \
  "mulx {%[" #source "], %[" #low "], %[" #high "]"      \
  "|%[" #high "], %[" #low "], %[" #source "]}\n"

#define CROSSWISE_MULX_AT(offset, base, low, high)               \
  "mulx {" offset "(%[" #base "]), %[" #low "], %[" #high "]"    \
  "|%[" #high "], %[" #low "], [%[" #base "]+" offset "]}\n"

// For vectors. An embedded rounding mode or a broadcast lies elsewhere in each dialect.
#define CROSSWISE_VECTOR_TEXT(name, mode_first, mode_last, first, second, target) \
  name " {" mode_first first ", %[" second "], %[" target "]"                     \
  "|%[" target "], %[" second "], " first mode_last "}\n"
#define CROSSWISE_VECTOR_OP(name, first, second, target) \
  CROSSWISE_VECTOR_TEXT(#name, "", "", "%[" #first "]", #second, #target)
#define CROSSWISE_VECTOR_OP_TOWARD_ZERO(name, first, second, target) \
  CROSSWISE_VECTOR_TEXT(#name, "%{rz-sae%}, ", ", %{rz-sae%}", "%[" #first "]", #second, #target)
#define CROSSWISE_VECTOR_OP_BROADCAST(name, first, second, target) \
  CROSSWISE_VECTOR_TEXT(#name, "", "", "%[" #first "]%{1to8%}", #second, #target)
// clang-format on
