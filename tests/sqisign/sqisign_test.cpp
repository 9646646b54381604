// The verifiers on every back end: published records, single bits changed, and each kind of fault.
//
// CROSSWISE_RECORDS limits how many records of each file a slow build takes, and
// CROSSWISE_FLIP_EVERY=1 changes every bit in place of a sample.

#include <algorithm>
#include <crosswise/sqisign/common/verdict.hpp>
#include <set>

#include "records.hpp"

using namespace testing;

namespace {

using crosswise::sqisign::reason;
using files::bytes;

struct signed_input {
  bytes key;
  bytes message;
  bytes signature;
};

reason verdict_of(const enrolled& target, const signed_input& in) {
  const outcome got = run(target, {{packed(in.key), packed(in.message), packed(in.signature)}, {}});
  REQUIRE(got.numbers.size() == 1);
  return static_cast<reason>(got.numbers[0].convert_to<int>());
}

std::vector<signed_input> records_of(const scheme_file& scheme) {
  std::vector<signed_input> all;
  for (const files::record& next : files::records_in(vectors_folder() / scheme.file)) {
    const bytes& whole = next.signed_message;
    const auto end = whole.begin() + static_cast<std::ptrdiff_t>(scheme.signature_bytes);
    all.push_back({next.public_key, {end, whole.end()}, {whole.begin(), end}});
  }
  return all;
}

// A parallel format has a second verifier, with an executor.
size_t verifiers_on(const back_end& owner, std::string_view name) {
  if (name.starts_with("round") && !name.ends_with("-1")) return owner.has_every_level ? 1 : 0;
  return name.starts_with("parallel") ? 2 : 1;
}

template <class Body>
void for_each_verifier(Body body) {
  STATIC_REQUIRE(std::size(scheme_files) == 10);
  for (const scheme_file& scheme : scheme_files) {
    size_t verifiers = 0;
    for (const back_end* owner : back_ends()) {
      INFO(scheme.name << " on " << owner->name);
      REQUIRE(count_subjects(*owner, scheme.name) == verifiers_on(*owner, scheme.name));
      verifiers += verifiers_on(*owner, scheme.name);
    }
    if (verifiers == 0) continue;
    for (const enrolled& target : subjects_of(scheme.name)) {
      INFO(scheme.name << " on " << target.owner->name);
      body(scheme, target);
    }
  }
}

// The matrix of a two-dimensional signature, in bits.
struct matrix_layout {
  std::array<size_t, 4> ends;  // where each entry's bound lies
  size_t free_bits;            // before those, which docs/sqisign.md lists as malleable
};

matrix_layout matrix_of(const scheme_file& scheme, const bytes& signature) {
  const std::string name = scheme.name;
  const auto level = static_cast<size_t>(name.back() - '1') / 2;
  const bool is_round2 = name.starts_with("round2");
  const size_t first = 2 * scheme.element_bytes + (is_round2 ? 2 : 0);
  const size_t whole = (is_round2 ? std::array<size_t, 3>{128, 194, 255}
                                  : std::array<size_t, 3>{198, 304, 402})[level];
  const size_t width = whole - (is_round2 ? signature[first - 2] : 0);
  matrix_layout layout{{}, size_t{2} + (is_round2 ? signature[first - 1] : 0)};
  for (size_t entry = 0; entry < 4; ++entry)
    layout.ends[entry] = 8 * (first + entry * ((whole + 7) / 8)) + width;
  return layout;
}

std::set<size_t> malleable_bits(const scheme_file& scheme, const bytes& signature) {
  const std::string name = scheme.name;
  if (name == "parallel-compressed") return {247, 495, 743, 991};
  if (!name.starts_with("round")) return {};
  const matrix_layout matrix = matrix_of(scheme, signature);
  std::set<size_t> bits;
  for (const size_t end : matrix.ends) {
    for (size_t bit = end - matrix.free_bits; bit < end; ++bit) bits.insert(bit);
  }
  return bits;
}

void flip(bytes& where, size_t bit) {
  where.at(bit / 8) ^= static_cast<std::uint8_t>(1 << bit % 8);
}

void put(bytes& where, size_t at, size_t count, const big& value) {
  for (size_t i = 0; i < count; ++i)
    where.at(at + i) = static_cast<std::uint8_t>(value >> 8 * i & 255);
}

big number_at(const bytes& where, size_t at, size_t count) {
  big x;
  for (size_t i = count; i-- != 0;) x = x * 256 + where.at(at + i);
  return x;
}

// Calls body(expect), where expect(reason, change) verifies the scheme's first record after
// change(record).
template <class Body>
void with_first_record(std::string_view name, Body body) {
  const scheme_file& scheme =
      *std::ranges::find(scheme_files, name, [](auto& s) { return std::string_view(s.name); });
  const signed_input sound = records_of(scheme).at(0);
  size_t step = 0;
  body([&](reason wanted, const std::function<void(signed_input&)>& change) {
    signed_input changed = sound;
    change(changed);
    CAPTURE(name, ++step);
    for (const enrolled& target : subjects_of(name)) CHECK(verdict_of(target, changed) == wanted);
  });
}

const big p248 = 5 * power_of_two(248) - 1;

}  // namespace

TEST_CASE("every published record is accepted", "[sqisign]") {
  for_each_verifier([](const scheme_file& scheme, const enrolled& target) {
    const std::vector<signed_input> all = records_of(scheme);
    REQUIRE(all.size() == scheme.records);
    for (size_t i = 0; i < std::min(all.size(), setting("CROSSWISE_RECORDS", 100)); ++i) {
      CAPTURE(i);
      REQUIRE(verdict_of(target, all[i]) == reason::accepted);
    }
  });
}

TEST_CASE("a change of one bit is rejected, but where the scheme is malleable",
          "[sqisign][local]") {
  for_each_verifier([](const scheme_file& scheme, const enrolled& target) {
    // The checks are the same code on every back end, and the larger levels are slower.
    const bool in_depth = WITH_LONG_TESTS && target.owner == back_ends().front();
    const size_t stride = setting("CROSSWISE_FLIP_EVERY", !in_depth                    ? 1499
                                                          : scheme.element_bytes == 32 ? 61
                                                                                       : 251);
    signed_input in = records_of(scheme).at(1);
    const std::set<size_t> malleable = malleable_bits(scheme, in.signature);
    for (bytes* part : {&in.key, &in.message, &in.signature}) {
      for (size_t bit = 0; bit < 8 * part->size(); ++bit) {
        const bool is_hint = in_depth && part != &in.message && bit / 8 + 1 == part->size();
        if ((bit % stride != 0 && !is_hint) || (part == &in.signature && malleable.contains(bit)))
          continue;
        flip(*part, bit);
        CAPTURE(part->size(), bit);
        CHECK(verdict_of(target, in) != reason::accepted);
        flip(*part, bit);
      }
    }
  });
}

TEST_CASE("the malleable bits of Round 2 reach as far as its short isogeny, and no further",
          "[sqisign][local]") {
  const scheme_file& scheme = scheme_files[0];
  const enrolled target = subjects_of(scheme.name).at(0);
  const std::vector<signed_input> all = records_of(scheme);
  const auto accepts_flipped = [&](signed_input in, size_t bit) {
    flip(in.signature, bit);
    return verdict_of(target, in) == reason::accepted;
  };
  CHECK(accepts_flipped(all.at(30), matrix_of(scheme, all.at(30).signature).ends[1] - 3));
  for (size_t i = 0; i < std::min(all.size(), setting("CROSSWISE_RECORDS", 100)); ++i) {
    const matrix_layout matrix = matrix_of(scheme, all[i].signature);
    for (const size_t end : matrix.ends) {
      CAPTURE(i, end);
      CHECK(!accepts_flipped(all[i], end - matrix.free_bits - 1));
    }
  }
}

TEST_CASE("lengths, encodings and singular curves are refused", "[sqisign]") {
  for_each_verifier([](const scheme_file& scheme, const enrolled& target) {
    const signed_input sound = records_of(scheme).at(0);
    const auto after = [&](auto change) {
      signed_input changed = sound;
      change(changed);
      return verdict_of(target, changed);
    };
    CHECK(after([](auto& in) { in.key.pop_back(); }) == reason::key_length);
    CHECK(after([](auto& in) { in.key.push_back(0); }) == reason::key_length);
    CHECK(after([](auto& in) { in.signature.clear(); }) == reason::signature_length);
    CHECK(after([](auto& in) { in.signature.push_back(0); }) == reason::signature_length);
    CHECK(after([&](auto& in) { in.key[2 * scheme.element_bytes - 1] = 0xff; }) ==
          reason::non_canonical_element);
    // A = 2, or the root 1.
    const int singular = scheme.signature_bytes == 157 || scheme.signature_bytes == 285 ? 1 : 2;
    CHECK(after([&](auto& in) { put(in.key, 0, 2 * scheme.element_bytes, singular); }) ==
          reason::singular_curve);
  });
}

TEST_CASE("each fault of a two-dimensional signature has its reason", "[sqisign]") {
  with_first_record("round2-1", [](auto expect) {
    expect(reason::wrong_challenge, [](auto& in) { in.message.clear(); });
    expect(reason::non_canonical_element,
           [](auto& in) { put(in.signature, 0, 32, number_at(in.signature, 0, 32) + p248); });
    expect(reason::singular_curve, [](auto& in) { put(in.signature, 0, 64, p248 - 2); });
    expect(reason::bad_hint, [](auto& in) { put(in.signature, 0, 64, 0); });
    expect(reason::bad_hint, [](auto& in) { in.key.back() &= 1; });
    expect(reason::bad_hint, [](auto& in) { in.signature.back() &= 1; });
    expect(reason::count_out_of_range, [](auto& in) { put(in.signature, 64, 2, 0xffff); });
    expect(reason::count_out_of_range, [](auto& in) { put(in.signature, 64, 2, 125 << 8); });
    expect(reason::scalar_out_of_range, [](auto& in) { in.signature[64] = 60; });
    expect(reason::scalar_out_of_range, [](auto& in) { in.signature[145] |= 4; });
    expect(reason::no_basis, [](auto& in) { in.signature[146] = 3; });
    // A short isogeny of one step, whose kernel is below Q.
    expect(reason::backtracking, [](auto& in) {
      in.signature[65] = 1;
      put(in.signature, 66, 64, power_of_two(256));
    });
  });
  with_first_record("round3-1", [](auto expect) {
    const auto times = [](signed_input& in, std::initializer_list<size_t> entries, int k) {
      for (const size_t i : entries) {
        put(in.signature, 82 + 25 * i, 25,
            floor_remainder(k * number_at(in.signature, 82 + 25 * i, 25), power_of_two(198)));
      }
    };
    expect(reason::scalar_out_of_range, [&](auto& in) { times(in, {0, 1, 2, 3}, -1); });
    expect(reason::scalar_out_of_range, [](auto& in) { in.signature[181] |= 0x40; });
    expect(reason::wrong_order, [&](auto& in) { times(in, {1, 3}, 2); });
    expect(reason::wrong_order, [&](auto& in) { times(in, {0, 1, 2, 3}, 0); });
    // These spoil the pairing at the gluing, and then only far along the chain.
    expect(reason::not_isotropic, [&](auto& in) { times(in, {1, 3}, 3); });
    expect(reason::not_isotropic, [&](auto& in) { times(in, {1, 3}, (1 << 30) + 1); });
    // Adding one column to the other keeps the pairing.
    expect(reason::no_split, [](auto& in) {
      for (const size_t at : {82U, 132U}) {
        const big sum = number_at(in.signature, at, 25) + number_at(in.signature, at + 25, 25);
        put(in.signature, at + 25, 25, sum % power_of_two(198));
      }
    });
  });
}

TEST_CASE("each block of a one-dimensional signature is checked", "[sqisign]") {
  with_first_record("compressed", [](auto expect) {
    expect(reason::wrong_challenge, [](auto& in) { in.message.push_back(0); });
    expect(reason::count_out_of_range, [](auto& in) { in.signature[124] |= 2; });
    expect(reason::scalar_out_of_range, [](auto& in) { in.signature[125] ^= 1; });
    expect(reason::singular_curve, [](auto& in) { put(in.key, 0, 64, 0); });
  });
  for (const char* name : {"uncompressed", "parallel-uncompressed"}) {
    with_first_record(name, [](auto expect) {
      for (size_t block = 0; block < 4; ++block) {
        expect(reason::wrong_order,
               [=](auto& in) { put(in.signature, 64 * block, 64, block % 2); });
      }
      expect(reason::non_canonical_element, [](auto& in) { put(in.signature, 224, 32, p248); });
      expect(reason::singular_curve, [](auto& in) { put(in.signature, 256, 64, 2); });
    });
  }
  // On the second curve, 1355 + i has the right order and lies above (0, 0).
  with_first_record("uncompressed", [](auto expect) {
    expect(reason::backtracking,
           [](auto& in) { put(in.signature, 64, 64, 1355 + power_of_two(256)); });
  });
  with_first_record("parallel-uncompressed", [](auto expect) {
    const auto second = [](signed_input& in) { return in.signature.begin() + 64; };
    expect(reason::backtracking,
           [&](auto& in) { std::copy_n(in.signature.begin(), 64, second(in)); });
    // Blocks 1 and 2 become one path, and so meet from the same side.
    expect(reason::backtracking, [&](auto& in) {
      std::copy_n(in.signature.begin() + 320, 64, in.signature.begin() + 384);
      std::copy_n(second(in), 64, second(in) + 64);
      std::copy_n(in.signature.begin(), 64, second(in) + 128);
    });
    expect(reason::paths_do_not_meet,
           [&](auto& in) { std::swap_ranges(in.signature.begin(), second(in), second(in)); });
  });
  with_first_record("parallel-compressed", [](auto expect) {
    expect(reason::backtracking, [](auto& in) { in.signature[31] ^= 1; });
    expect(reason::backtracking, [](auto& in) { in.signature[93] ^= 1; });
    expect(reason::paths_do_not_meet, [](auto& in) { in.signature[62] ^= 2; });
  });
}
