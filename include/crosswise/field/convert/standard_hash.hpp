// std::hash of single elements. Each specialisation names its type and has a constraint, so that
// one of a user's own, for a type or for a concept, makes no ambiguity.
#pragma once

#include "../extension/extension.hpp"
#include "../run_time/modulus.hpp"
#include "text.hpp"

namespace crosswise::detail {

template <class T>
struct element_hash {
  CROSSWISE_MEMBER constexpr std::size_t operator()(const T& x) const {
    return crosswise::hash_value(x);
  }
};

}  // namespace crosswise::detail

template <auto P>
  requires crosswise::detail::single_element<crosswise::field_element<P>>
struct std::hash<crosswise::field_element<P>>
    : crosswise::detail::element_hash<crosswise::field_element<P>> {};

template <class F, int N>
  requires crosswise::detail::single_element<F>
struct std::hash<crosswise::fp2<F, N>> : crosswise::detail::element_hash<crosswise::fp2<F, N>> {};

template <class Base, std::size_t Degree, Base NonResidue>
  requires crosswise::detail::single_element<Base>
struct std::hash<crosswise::extension<Base, Degree, NonResidue>>
    : crosswise::detail::element_hash<crosswise::extension<Base, Degree, NonResidue>> {};

template <std::size_t Bits>
  requires crosswise::detail::single_element<crosswise::residue<Bits>>
struct std::hash<crosswise::residue<Bits>>
    : crosswise::detail::element_hash<crosswise::residue<Bits>> {};
