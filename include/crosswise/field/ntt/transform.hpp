// The number-theoretic transform of one size, from natural order to natural order, after Cooley and
// Tukey 1965. Constant-time in the values.
//
// With V lanes, each lane is first a transform of its own, of the elements whose index is that
// modulo V. Those need no shuffle, and a whole block of butterflies has one twiddle. They leave the
// rows in bit-reversed order. Then tiles of V rows are transposed, so that the last log V levels
// need no shuffle either, and each tile lands where natural order wants it.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "../../algorithm/resources/executor.hpp"
#include "rows.hpp"

namespace crosswise::detail {

enum class direction { forward, backward };

}  // namespace crosswise::detail

namespace crosswise::detail::inline CROSSWISE_TARGET {

// The low `bits` bits of x, in reverse.
constexpr size_t reversed_bits(size_t x, size_t bits) noexcept {
  auto r = static_cast<std::uint32_t>(x);
  r = (r & 0x5555'5555) << 1 | (r >> 1 & 0x5555'5555);
  r = (r & 0x3333'3333) << 2 | (r >> 2 & 0x3333'3333);
  r = (r & 0x0f0f'0f0f) << 4 | (r >> 4 & 0x0f0f'0f0f);
  return static_cast<size_t>(std::uint64_t{__builtin_bswap32(r)} >> (32 - bits));
}

constexpr size_t log_of(size_t power_of_two) noexcept {
  return trailing_zeros(static_cast<limb>(power_of_two));
}

// A vector that is wiped when it goes.
template <class T>
struct wiped_vector : std::vector<T> {
  using std::vector<T>::vector;
  wiped_vector(const wiped_vector&) = delete;
  wiped_vector& operator=(const wiped_vector&) = delete;
  ~wiped_vector() { wipe_bytes(this->data(), this->size() * sizeof(T)); }
};

// The size is a power of two, and at least V^2.
template <class F, class Rows>
class ntt_tables {
  using row = typename Rows::row;
  using value = typename Rows::value;
  static constexpr size_t V = Rows::count;

 public:
  ntt_tables(size_t size, const F& root)
      : rows_(size / V),
        tiles_(rows_ / V),
        one_(constant_like(root, 1)),
        over_size_(pow_vartime(halve(one_), log_of(size))) {
    fill_block_twiddles(pow_vartime(root, V));
    fill_tile_twiddles(root);
  }

  // On the coset of `shift`, unless that is null.
  void run(F* values, direction way, const F* shift, const executor_ref* threads) const {
    const size_t size = rows_ * V;
    if (size * sizeof(F) < fewest_threaded_ntt_bytes) threads = nullptr;
    wiped_vector<row> converted(Rows::is_in_place ? 0 : rows_);
    row* const rows = Rows::is_in_place ? reinterpret_cast<row*>(values) : converted.data();
    if constexpr (!Rows::is_in_place) {
      in_parts(threads, rows_, [&](size_t first, size_t last) {
        for (size_t i = first; i < last; ++i) Rows::enter(rows[i], values + i * V);
      });
    }
    if (way == direction::forward && shift != nullptr) scale(rows, one_, shift, threads);
    transform(rows, threads);
    // The inverse has these values, over the size, at the negatives of their indices. On a coset
    // index -k is also over shift^(size - k), or over 1 for k = 0.
    F wrap = one_;
    if (way == direction::backward) {
      if (shift != nullptr) wrap = pow_vartime(*shift, size);
      scale(rows, shift != nullptr ? over_size_ / wrap : over_size_, shift, threads);
    }
    if constexpr (!Rows::is_in_place) {
      in_parts(threads, rows_, [&](size_t first, size_t last) {
        for (size_t i = first; i < last; ++i) Rows::leave(values + i * V, rows[i]);
      });
    }
    if (way == direction::backward) {
      wiping<F>([&]() CROSSWISE_LAMBDA {
        values[0] *= wrap;
        Rows::reverse(values + 1, size - 1);
      });
    }
  }

 private:
  // Calls body(first, last) for parts of [0, count), and wipes the stack that each has used.
  template <class Body>
  void in_parts(const executor_ref* threads, size_t count, const Body& body) const {
    const size_t parts = threads == nullptr ? 1 : min_of(count, ntt_tasks);
    const callee_stack below{
        operation_stack<F>(8).values + (6 * V + 24) * sizeof(value) + 96 * log_of(rows_),
        operation_stack<F>(0).blocks};
    run_tasks(threads, parts, [&](size_t part) {
      with_wiped_frames(below, [&]() CROSSWISE_LAMBDA {
        body(count / parts * part, count / parts * (part + 1));
      });
    });
  }

  // Block b of any level splits x^(2n) - w^2 into x^n - w and x^n + w, where w is entry b.
  void fill_block_twiddles(const F& root) {
    std::vector<F> plain(max_of(rows_ / 2, 1), one_);
    for (size_t half = 1; half < plain.size(); half *= 2) {
      const F step = pow_vartime(root, rows_ / (4 * half));
      for (size_t j = 0; j < half; ++j) plain[half + j] = plain[j] * step;
    }
    if constexpr (std::is_same_v<typename Rows::twiddle, F>) {
      block_twiddles_ = std::move(plain);
    } else {
      block_twiddles_.assign(plain.begin(), plain.end());
    }
  }

  // Lane j of tile t is evaluated at root^(V t + j) times each V-th root of unity. Its block b of
  // half length h takes one of those to the power h, in entry V / 2h - 1 + b.
  void fill_tile_twiddles(const F& root) {
    tile_twiddles_.resize(tiles_ * (V - 1));
    for (size_t blocks = 1; blocks < V; blocks *= 2) {
      const F step = pow_vartime(root, V / (2 * blocks));
      const auto stride = typename Rows::twiddle(pow_vartime(step, V));
      for (size_t b = 0; b < blocks; ++b) {
        std::array<F, V> lanes;
        lanes[0] = pow_vartime(step, rows_ * reversed_bits(b, log_of(blocks)));
        for (size_t j = 1; j < V; ++j) lanes[j] = lanes[j - 1] * step;
        row* const entry = &tile_twiddles_[blocks - 1 + b];
        *entry = Rows::row_of(lanes.data());
        for (size_t at = V - 1; at < tile_twiddles_.size(); at += V - 1)
          Rows::store(entry + at,
                      Rows::multiply(Rows::load(entry + at - (V - 1)), Rows::prepare(stride)));
      }
    }
  }

  // Multiplies element i by first ratio^i, or by `first` alone if the ratio is null.
  void scale(row* rows, const F& first, const F* ratio, const executor_ref* threads) const {
    in_parts(threads, rows_, [&](size_t from, size_t to) {
      if (ratio == nullptr) {
        const typename Rows::twiddle same(first);
        const auto& by = Rows::prepare(same);
        for (size_t i = from; i < to; ++i)
          Rows::store(rows + i, Rows::multiply(Rows::load(rows + i), by));
        return;
      }
      // Two runs of powers, so that neither waits for its last product.
      std::array<F, 2 * V> lanes;
      lanes[0] = first * pow_vartime(*ratio, from * V);
      for (size_t j = 1; j < 2 * V; ++j) lanes[j] = lanes[j - 1] * *ratio;
      const row starts[] = {Rows::row_of(lanes.data()), Rows::row_of(lanes.data() + V)};
      value power = Rows::load(starts);
      value next = Rows::load(starts + 1);
      const typename Rows::twiddle stride(pow_vartime(*ratio, 2 * V));
      const auto& by = Rows::prepare(stride);
      for (size_t i = from; i < to; ++i) {
        Rows::store(rows + i, Rows::multiply(Rows::load(rows + i), power));
        power = std::exchange(next, Rows::multiply(power, by));
      }
    });
  }

  void transform(row* rows, const executor_ref* threads) const {
    size_t blocks = 1;
    if (log_of(rows_) % 2 != 0) {
      const size_t half = rows_ / 2;
      in_parts(threads, half, [&](size_t first, size_t last) {
        for (size_t i = first; i < last; ++i) {
          const value x = Rows::load(rows + i);
          const value y = Rows::load(rows + half + i);
          Rows::store(rows + i, Rows::add(x, y));
          Rows::store(rows + half + i, Rows::subtract(x, y));
        }
      });
      blocks = 2;
    }
    // Until there is a block for each task, the tasks share the columns of every block.
    for (; threads != nullptr && blocks < ntt_tasks && blocks < rows_; blocks *= 4) {
      const size_t quarter = rows_ / blocks / 4;
      in_parts(threads, quarter, [&](size_t first, size_t last) {
        two_levels(rows + first, quarter, last - first, 0, blocks);
      });
    }
    in_parts(threads, blocks, [&](size_t first, size_t last) {
      for (size_t b = first; b < last; ++b)
        all_levels(rows + rows_ / blocks * b, rows_ / blocks, b);
    });
    in_parts(threads, tiles_, [&](size_t first, size_t last) { finish_tiles(rows, first, last); });
  }

  // Of a block whose length is a power of 4. It goes depth first until that fits the first cache.
  void all_levels(row* rows, size_t length, size_t block) const {
    if (length > 4 && length * sizeof(row) > ntt_cache_bytes) {
      two_levels(rows, length / 4, length / 4, block, 1);
      for (size_t k = 0; k < 4; ++k) all_levels(rows + length / 4 * k, length / 4, 4 * block + k);
      return;
    }
    for (size_t quarter = length / 4, blocks = 1; quarter != 0; quarter /= 4, blocks *= 4)
      two_levels(rows, quarter, quarter, block * blocks, blocks);
  }

  // On `width` columns of each of `count` blocks in a row. The first block of a level has the
  // twiddles 1, 1 and i.
  CROSSWISE_NOINLINE void two_levels(row* rows, size_t quarter, size_t width, size_t block,
                                     size_t count) const {
    const typename Rows::twiddle* const twiddles = block_twiddles_.data();
    const auto one_block = [&](auto is_first) CROSSWISE_LAMBDA {
      const auto& outer = Rows::prepare(twiddles[block]);
      const auto& lower = Rows::prepare(twiddles[2 * block]);
      const auto& upper = Rows::prepare(twiddles[2 * block + 1]);
      const auto times = [&](const value& x, const auto& by) CROSSWISE_LAMBDA -> value {
        if constexpr (is_first) return x;
        return Rows::multiply(x, by);
      };
      for (row* at = rows; at != rows + width; ++at) {
        const value a = Rows::load(at);
        const value b = Rows::load(at + quarter);
        const value c = times(Rows::load(at + 2 * quarter), outer);
        const value e = times(Rows::load(at + 3 * quarter), outer);
        const value second = times(Rows::add(b, e), lower);
        const value fourth = Rows::multiply(Rows::subtract(b, e), upper);
        const value first = Rows::add(a, c);
        const value third = Rows::subtract(a, c);
        Rows::store(at, Rows::add(first, second));
        Rows::store(at + quarter, Rows::subtract(first, second));
        Rows::store(at + 2 * quarter, Rows::add(third, fourth));
        Rows::store(at + 3 * quarter, Rows::subtract(third, fourth));
      }
    };
    for (const size_t end = block + count; block != end; ++block, rows += 4 * quarter)
      block == 0 ? one_block(std::true_type{}) : one_block(std::false_type{});
  }

  // Tile t is made from the rows where tile reversed(t) will be, so they go in pairs. The two top
  // bits and the two low bits of t change fastest, which keeps both in whole cache lines.
  CROSSWISE_NOINLINE void finish_tiles(row* rows, size_t first, size_t last) const {
    const size_t bits = log_of(tiles_);
    const size_t edge = min_of(bits / 2, 2);
    const size_t mask = (size_t{1} << edge) - 1;
    for (size_t i = first; i < last; ++i) {
      const size_t t = (i >> edge & mask) << (bits - edge) | (i >> 2 * edge) << edge | (i & mask);
      const size_t other = reversed_bits(t, bits);
      // By the middle bits first, so that the tiles of one turn all go or all stay.
      const size_t middle = ~(mask | mask << (bits - edge));
      if (std::pair(t & middle, t) > std::pair(other & middle, other)) continue;
      if constexpr (V == 1) {
        std::swap(rows[t], rows[other]);
      } else {
        row held[V];
        for_each_index(fixed<V>{}, [&](size_t k) CROSSWISE_LAMBDA {
          Rows::store(held + k, Rows::load(rows + t + k * tiles_));
        });
        if (t != other) finish_tile(rows, t, rows + other, tiles_);
        finish_tile(rows, other, held, 1);
      }
    }
  }

  CROSSWISE_NOINLINE void finish_tile(row* rows, size_t t, const row* from, size_t stride) const {
    constexpr size_t levels = log_of(V);
    const size_t tiles = tiles_;
    const row* const twiddles = &tile_twiddles_[t * (V - 1)];
    value x[V];
    for_each_index(fixed<V>{}, [&](size_t j) CROSSWISE_LAMBDA {
      x[j] = Rows::load(from + reversed_bits(j, levels) * stride);
    });
    Rows::transpose(x);
    for_each_index(fixed<levels * V / 2>{}, [&](size_t step) CROSSWISE_LAMBDA {
      const size_t blocks = size_t{1} << (step / (V / 2));
      const size_t half = V / 2 / blocks;
      const size_t b = step % (V / 2) / half;
      value* const at = x + 2 * half * b + step % half;
      const value product = Rows::multiply(at[half], Rows::load(twiddles + blocks - 1 + b));
      at[half] = Rows::subtract(*at, product);
      *at = Rows::add(*at, product);
    });
    for_each_index(fixed<V>{}, [&](size_t b) CROSSWISE_LAMBDA {
      Rows::store(rows + t + reversed_bits(b, levels) * tiles, x[b]);
    });
  }

  size_t rows_;
  size_t tiles_;
  F one_;
  F over_size_;
  std::vector<typename Rows::twiddle> block_twiddles_;
  std::vector<row> tile_twiddles_;
};

}  // namespace crosswise::detail::inline CROSSWISE_TARGET
