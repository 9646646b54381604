// The conditions that every call of a subject runs under, in this process or in a remote one.
#pragma once

#include <array>
#include <cfenv>
#include <stdexcept>
#include <string>

#include "subject.hpp"

namespace testing {

// Successive turns go through all four rounding modes, with traps on where the C library has them.
class hostile_floating_point {
#ifdef FE_UPWARD
 public:
  explicit hostile_floating_point(size_t turn) {
    constexpr std::array modes{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    std::fegetenv(&saved_);
    std::fesetround(modes[turn % modes.size()]);
#ifdef __GLIBC__
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_ALL_EXCEPT);
#endif
  }
  hostile_floating_point(const hostile_floating_point&) = delete;
  hostile_floating_point& operator=(const hostile_floating_point&) = delete;
  ~hostile_floating_point() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#else
 public:
  explicit hostile_floating_point(size_t) {}
#endif
};

// Returns the name of the standard exception that the call throws, or nothing.
inline std::string error_of(const subject& entry, call& exchange, size_t turn) {
  try {
    const hostile_floating_point environment(turn);
    entry.run(exchange);
  } catch (const std::domain_error&) {
    return "domain_error";
  } catch (const std::invalid_argument&) {
    return "invalid_argument";
  } catch (const std::length_error&) {
    return "length_error";
  } catch (const std::out_of_range&) {
    return "out_of_range";
  } catch (const std::overflow_error&) {
    return "overflow_error";
  } catch (const std::underflow_error&) {
    return "underflow_error";
  } catch (const std::exception& unexpected) {
    return unexpected.what();
  }
  return {};
}

}  // namespace testing
