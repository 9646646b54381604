// What the cases need from an observer. memcheck.cpp and tracer.cpp each provide it.
#pragma once

#include <cstddef>
#include <string_view>

namespace constant_time {

// Defined by the cases.
void print_back_end();
void run_cases();

// Defined by the observer.
void fill_with_secret(void* bytes, std::size_t size);
void observe(std::string_view subject, std::string_view name, int verdicts,
             void (*run)(const void*), const void* closure);

// Defined by memcheck.cpp alone. They keep the values.
void make_secret(void* bytes, std::size_t size);
void make_public(void* bytes, std::size_t size);

// Makes the compiler compute these values.
template <class... T>
void keep(const T&... values) {
  const auto escape = [](const void* address) { asm volatile("" : : "r"(address) : "memory"); };
  (escape(&values), ...);
}

// No secret may choose a branch or an address in body(), except for `verdicts` branches on an
// answer that is documented as revealed. The tracer allows none, so there the answer must not vary.
template <class Body>
void examine(std::string_view subject, std::string_view name, const Body& body, int verdicts = 0) {
  const auto run = [](const void* closure) { (*static_cast<const Body*>(closure))(); };
  observe(subject, name, verdicts, run, &body);
}

}  // namespace constant_time
