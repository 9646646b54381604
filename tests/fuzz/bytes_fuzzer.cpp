// Bytes in and out, in both orders and at every length.

#include <algorithm>
#include <vector>

#include "fuzz.hpp"

using namespace testing;

namespace {

using bytes = std::vector<std::uint8_t>;

template <class T>
void check_bytes(const bytes& big_endian, size_t out_size) {
  big value;
  for (const std::uint8_t byte : big_endian) value = value * 256 + byte;
  if (T::is_signed && !big_endian.empty())
    value = wrapped(value, {form::fixed, 8 * big_endian.size(), true});
  const bytes little_endian(big_endian.rbegin(), big_endian.rend());
  const std::optional<big> wanted = if_it_fits<T>(value);
  require(unless<std::out_of_range>([&] { return cw::from_be_bytes<T>(big_endian); }) == wanted,
          "from_be_bytes");
  require(unless<std::out_of_range>([&] { return cw::from_le_bytes<T>(little_endian); }) == wanted,
          "from_le_bytes");
  if (!wanted) return;

  const T x = cw::from_be_bytes<T>(big_endian);
  require(cw::from_le_bytes<T>(to_le_bytes(x)) == x, "the natural length");
  const bool room =
      out_size == 0 ? value == 0 : fits(value, {form::fixed, 8 * out_size, T::is_signed});
  bytes expected(out_size, 0xa5);
  for (size_t i = 0; room && i < out_size; ++i) {
    expected[out_size - 1 - i] =
        static_cast<std::uint8_t>(floor_remainder(floor_shift(value, 8 * i), 256));
  }
  bytes out(out_size, 0xa5);
  const bool written =
      unless<std::out_of_range>([&] { return to_be_bytes(x, out), x; }).has_value();
  require(written == room && out == expected, "to_be_bytes");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const bytes input(data + 1, data + size);
  const size_t out_size = data[0] % 80;
  check_bytes<cw::sint<5>>(input, out_size);
  check_bytes<cw::uint<65>>(input, out_size);
  check_bytes<cw::i256>(input, out_size);
  check_bytes<cw::uint<521>>(input, out_size);
  check_bytes<cw::dyn_uint>(input, out_size);
  check_bytes<cw::dyn_int>(input, out_size);
  return 0;
}
