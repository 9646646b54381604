// The kernels and algorithms on bare spans, at run-time lengths.
#pragma once

#include "enrol.hpp"

namespace testing {
namespace {

using detail::sum_op;
using detail::timing;

limb_span room_for(call& exchange, size_t limbs) {
  return {static_cast<limb*>(exchange.room(limbs * sizeof(limb))), limbs};
}

// Reports r and the limb above it.
void report_with(call& exchange, limb_span r, limb above) { report(exchange, std::pair{r, above}); }

template <class Body>
void offer_spans(const char* operation, Body body) {
  offer<limb_span, limb_span, limb_span>(operation, body);
}

// The same with a third operand of one limb.
template <class Body>
void offer_with_limb(const char* operation, Body body) {
  offer<limb_span, limb_span, limb_span, limb_span>(operation, body);
}

template <sum_op Op>
void offer_span_sums(const char* sum, const char* by_limb, const char* with_product) {
  offer_with_limb(sum, [](call& io, limb_span a, limb_span b, limb_span carry) {
    const limb_span r = room_for(io, a.size);
    report_with(io, r, detail::sum_limbs<Op>(r.data, a.data, b.data, a.size, carry.data[0] & 1));
  });
  offer_with_limb(sum, [](call& io, limb_span a, limb_span b, limb_span carry) {
    const detail::masked same{b.data, detail::limb_max};
    report_with(io, b, detail::sum_limbs<Op>(b.data, a.data, same, a.size, carry.data[0] & 1));
  });
  offer_with_limb(by_limb, [](call& io, limb_span a, limb_span, limb_span y) {
    report_with(io, a, detail::sum_limb<Op, timing::constant>(a.data, a.data, a.size, y.data[0]));
  });
  offer_with_limb(by_limb, [](call& io, limb_span a, limb_span r, limb_span y) {
    report_with(io, r, detail::sum_limb<Op, timing::variable>(r.data, a.data, a.size, y.data[0]));
  });
  offer_with_limb(with_product, [](call& io, limb_span r, limb_span a, limb_span y) {
    report_with(io, r, detail::sum_mul_limb<Op>(r.data, a.data, a.size, y.data[0]));
  });
}

void offer_linear_kernels() {
  offer_span_sums<sum_op::add>("span +", "span + limb", "span + product");
  offer_span_sums<sum_op::sub>("span -", "span - limb", "span - product");
  offer_with_limb("span negate", [](call& io, limb_span a, limb_span, limb_span flag) {
    detail::negate_if(a.data, a.data, a.size, detail::mask_of(flag.data[0] & 1));
    report(io, a);
  });
  offer_with_limb("span * limb", [](call& io, limb_span a, limb_span carry, limb_span y) {
    report_with(io, a, detail::mul_limb(a.data, a.data, a.size, y.data[0], carry.data[0]));
  });
  offer_with_limb("span shifts", [](call& io, limb_span a, limb_span b, limb_span count) {
    const auto shift = static_cast<unsigned>(count.data[0] % cw::limb_bits);
    report_with(io, a, detail::shift_left(a.data, a.data, a.size, shift));
    detail::shift_right(b.data, b.data, b.size, shift);
    report(io, b);
  });
  offer_spans("limb *", [](call& io, limb_span a, limb_span b) {
    report(io, detail::mul_by_halves(a.data[0], b.data[0]));
  });
  offer_spans("reciprocal", [](call& io, limb_span d, limb_span) {
    report(io, detail::reciprocal_of(d.data[0]));
  });
}

// The arena has exactly the size that the algorithm asks for, and ends at an unmapped page.
detail::arena arena_of(call& exchange, size_t limbs) {
  return {room_for(exchange, limbs).data, limbs};
}

template <timing Timing>
void offer_span_products() {
  offer_spans("span *", [](call& io, limb_span a, limb_span b) {
    const limb_span r = room_for(io, a.size + b.size);
    detail::multiply_spans<Timing>(r.data, a.data, a.size, b.data, b.size,
                                   arena_of(io, detail::product_scratch(a.size)));
    report(io, r);
  });
  offer_spans("span square", [](call& io, limb_span a, limb_span) {
    const limb_span r = room_for(io, 2 * a.size);
    detail::square_span<Timing>(r.data, a.data, a.size,
                                arena_of(io, detail::product_scratch(a.size)));
    report(io, r);
  });
}

void offer_span_algorithms() {
  offer_span_products<timing::constant>();
  offer_span_products<timing::variable>();
  offer_spans("span low *", [](call& io, limb_span a, limb_span b) {
    const limb_span r = room_for(io, a.size);
    detail::multiply_low_spans<timing::constant>(r.data, a.data, b.data, a.size, {});
    report(io, r);
  });
  offer_spans("span /", [](call& io, limb_span a, limb_span b) {
    const limb_span q = room_for(io, a.size - b.size + 1);
    const limb_span r = room_for(io, b.size);
    detail::divide_spans(q.data, r.data, a.data, a.size, b.data, b.size,
                         arena_of(io, detail::division_scratch(a.size, b.size)));
    report(io, std::pair{q, r});
  });
}

}  // namespace
}  // namespace testing
