// The formatter of single elements, and its place in std::format where the standard library has
// that.
#pragma once

#include "../../convert/formatter.hpp"
#include "../../convert/std_format.hpp"
#include "text.hpp"

namespace crosswise::detail {

// It takes an integer's specification, which in an extension applies to each part.
template <class Library, class Char>
class element_formatter : public integer_formatter<Library, Char> {
  using base = integer_formatter<Library, Char>;

 public:
  CROSSWISE_MEMBER constexpr element_formatter() = default;

  template <single_element T, class Context>
  CROSSWISE_MEMBER auto format(const T& x, Context& context) const {
    if constexpr (integer_element<T>) {
      return base::format(x.value(), context);
    } else {
      auto out = context.out();
      const typename T::is_ring_element& value = x;
      for (std::size_t k = 0; k < value.degree; ++k) {
        *out++ = static_cast<Char>(k == 0 ? '(' : ',');
        context.advance_to(out);
        out = format(value[k], context);
      }
      *out++ = static_cast<Char>(')');
      return out;
    }
  }
};

}  // namespace crosswise::detail

#ifdef __cpp_lib_format
template <crosswise::detail::single_element T, class Char>
struct std::formatter<T, Char>
    : crosswise::detail::element_formatter<crosswise::detail::standard_format, Char> {
  CROSSWISE_MEMBER constexpr formatter() = default;
};
#endif
