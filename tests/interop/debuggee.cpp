// Values for gdb_test.py to look at.

#include <crosswise/interop/boost.hpp>
#include <crosswise/modular.hpp>
#include <cstring>
#include <vector>

#include "../subjects/primes.hpp"

namespace cw = crosswise;
namespace primes = testing::primes;

// The printers work out each prime's form for themselves. Here the library states it: x is stored
// as x R, so these limbs must show as 1.
template <auto P>
struct one {
  using field = cw::prime_field<P>;
  using shape = cw::detail::field_shape<field::modulus>;

  constexpr one() {
    for (std::size_t i = 0; i < shape::length; ++i) {
      element.storage[i] =
          static_cast<typename shape::word>(shape::template power_of_two<shape::r_bits>.storage[i]);
    }
  }
  field element;
};

template <class List>
struct ones;
template <auto... P>
struct ones<primes::list<P...>> : one<P>... {};

using F = cw::prime_field<primes::sqisign1>;

// Room for a dyn_int that no destructor may see.
union damaged {
  damaged() : value(cw::dyn_int{1} << 100) {}
  ~damaged() {}  // NOLINT(*-equals-default): that would be deleted
  cw::detail::dyn_store& store() { return cw::detail::store_of(value); }
  cw::dyn_int value;
};

[[gnu::noinline]] void stop_here() { asm volatile("" ::: "memory"); }

int main() {
  using alias = const cw::u256;
  [[maybe_unused]] alias wide = ~cw::u256{};
  [[maybe_unused]] const cw::u256& reference = wide;
  [[maybe_unused]] const cw::sint<70> negative = -2;
  [[maybe_unused]] const auto long_fixed = cw::uint<70'000>{5} << 69'990;
  const cw::dyn_uint zero;
  const cw::dyn_int heap = -(cw::dyn_int{1} << 400);
  const cw::dyn_uint long_value = cw::dyn_uint{1} << 20'000;
  const cw::dyn_uint huge = (cw::dyn_uint{3} << 10'000'000) + 7;
  const std::vector<cw::dyn_int> vector{1, -255};
  [[maybe_unused]] const cw::u128 array[] = {10, 11};

  [[maybe_unused]] const ones<primes::typical> typical;
#ifdef WITH_EVERY_PRIME
  [[maybe_unused]] const ones<primes::others> others;
#else
  [[maybe_unused]] const ones<primes::list<3, primes::below<61>(1)>> others;
#endif
  const F element = -F{2};
  [[maybe_unused]] const cw::fp2<F> extension{3, 4};
  cw::batch<F, 3> lanes = 5;
  lanes.set(1, element);
  [[maybe_unused]] const cw::fp2<cw::batch<F, 2>> extensions = 6;
  const cw::modulus<128> modulus{1'000'003};
  [[maybe_unused]] const auto residue = modulus.residue(-1);
  [[maybe_unused]] const cw::residue<128> unbound;
  [[maybe_unused]] const cw::residue<128> constant = -5;
  const cw::modulus<256> short_modulus{101, cw::public_length};
  [[maybe_unused]] const auto short_residue = short_modulus.residue(7);
  using word = cw::prime_field<3329>;
  [[maybe_unused]] const cw::batch<word, 2> words = 9;
  [[maybe_unused]] const cw::extension<word, 2, 3> tower{1, 2};
  [[maybe_unused]] const cw::choice yes{true};
  cw::choices<2> mixed;
  mixed.set(1, yes);

  const cw::multiprecision::cpp_int number = -77;
  [[maybe_unused]] const cw::multiprecision::uint256_t fixed_number = 78;
  const cw::multiprecision::cpp_rational ratio = -3;

  damaged garbage;
  std::memset(static_cast<void*>(&garbage), 0xab, sizeof garbage);
  damaged wild_size;
  wild_size.store().size = 0xffffffff;
  damaged wild_pointer;
  wild_pointer.store().size = wild_pointer.store().split.capacity = 0x7fffffff;
  wild_pointer.store().split.block = nullptr;
  wild_pointer.store().has_block = true;
  [[maybe_unused]] const cw::dyn_int* const volatile nowhere = nullptr;

  stop_here();
}
