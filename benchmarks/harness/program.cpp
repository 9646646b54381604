#include "program.hpp"

#include <algorithm>
#include <charconv>
#include <iostream>
#include <map>
#include <optional>

#include "twin.hpp"

namespace bench {
namespace {

// Removes the flags that start so, and returns the rest of the last.
std::optional<std::string> take(row& flags, std::string_view start) {
  std::optional<std::string> value;
  std::erase_if(flags, [&](const std::string& flag) {
    if (flag.starts_with(start)) value = flag.substr(start.size());
    return flag.starts_with(start);
  });
  return value;
}

// Its prefixes and separators are those of crosswise::from_string.
size_t take_count(row& flags, const std::string& start, size_t count) {
  std::string text = take(flags, start).value_or(std::to_string(count));
  std::erase_if(text, [](char c) { return c == '\'' || c == '_' || c == ' ' || c == '+'; });
  const int letter = text.starts_with('0') ? text[1] | ('a' - 'A') : 0;
  const int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  const char* const end = text.data() + text.size();
  const auto [last, error] = std::from_chars(text.data() + (base == 10 ? 0 : 2), end, count, base);
  if (error == std::errc{} && last == end && count != 0) return count;
  throw std::invalid_argument(start + "N takes a whole number, from 1 up");
}

// The contests of one title, and their entrants while they run.
struct standing {
  std::string title;
  contests parts = {};
  lineup entrants = {};
  double vs_peer = std::numeric_limits<double>::infinity();
  std::map<std::string, std::string> cells = {};
};

// Runs each entrant once, to check its answer and to see its memory.
void start(standing& entry, const program& plan) {
  for (const contest& part : entry.parts) {
    restart_random();
    std::ranges::move(part.prepare(), std::back_inserter(entry.entrants));
  }
  std::string expected;
  for (entrant& one : entry.entrants) {
    if (!one.answer) continue;
    if (one.before) one.before();
    one.peak_bytes = plan.peak_bytes([&] { one.run(1); });
    const std::string answer = one.answer();
    if (&one == entry.entrants.data()) expected = answer;
    if (answer != expected)
      throw std::runtime_error("results differ: " + entry.title + ", against " + one.name);
  }
}

// Fills the cells, and frees the operands.
void finish(standing& entry, int decimals) {
  const contest& what = entry.parts.front();
  const lineup all = std::move(entry.entrants);
  auto& cell = entry.cells = {{"operation", what.operation}, {"pattern", what.pattern}};
  cell["bits"] = what.bits != 0 ? std::to_string(what.bits) : "";
  cell["kernel"] = what.kernel;
  const auto time_of = [&](const entrant& one) {
    return rounded(one.best / static_cast<double>(what.count), decimals);
  };
  cell["ns"] = time_of(all[0]);
  for (const entrant& other : std::span(all).subspan(1)) {
    const double ratio = other.best / all[0].best;
    const double memory =
        static_cast<double>(all[0].peak_bytes) / static_cast<double>(other.peak_bytes);
    cell[other.name + "_ns"] = time_of(other);
    cell[other.name + "_kernels"] = other.gmp_kernels;
    cell[other.answer ? "vs_" + other.name : other.name + "_share"] = rounded(ratio, 2);
    // Below this, much of the scratch is on the stack.
    if (what.bits >= size_t{1} << 20) cell["memory_vs_" + other.name] = rounded(memory, 2);
    if (!other.answer || ratio >= entry.vs_peer) continue;
    entry.vs_peer = ratio;
    cell["peer"] = other.name;
    cell["peer_ns"] = time_of(other);
    cell["vs_peer"] = rounded(ratio, 2);
  }
}

std::vector<standing> selection(const contests& all, const std::string& only, size_t most_bits) {
  std::vector<standing> entries;
  for (const contest& part : all) {
    if (part.bits > most_bits || (!only.empty() && only != part.operation)) continue;
    const std::string title = part.operation + "/" + part.pattern + "/" + std::to_string(part.bits);
    const auto same = std::ranges::find(entries, title, &standing::title);
    (same != entries.end() ? *same : entries.emplace_back(standing{title})).parts.push_back(part);
  }
  if (entries.empty()) throw std::invalid_argument("no operation has that name and size");
  return entries;
}

}  // namespace

int run(int argc, char** argv, const contests& all, const program& plan) try {
  row flags(argv + 1, argv + argc);
  const std::string csv = take(flags, "--csv=").value_or("");
  const std::string only = take(flags, "--only=").value_or("");
  const std::string other_gmp = take(flags, "--also-gmp=").value_or("");
  const size_t most_bits = take_count(flags, "--most-bits=", SIZE_MAX);
  const size_t rounds = take_count(flags, "--rounds=", plan.rounds);
  const bool no_peers = std::erase(flags, "--no-peers") != 0;
  const bool worst_first = std::erase(flags, "--worst-first") != 0 || plan.worst_first;
  if (!flags.empty() && !plan.schedule) {
    throw std::invalid_argument(
        "the flags are --csv=FILE, --only=OPERATION, --most-bits=N, "
        "--rounds=N, --also-gmp=LIBRARY, --no-peers and --worst-first");
  }
  std::vector<standing> entries = selection(all, only, most_bits);
  const auto entrants_of = [&](size_t i) -> lineup& {
    if (plan.one_at_a_time && i != 0) entries[i - 1].entrants.clear();
    if (entries[i].entrants.empty()) start(entries[i], plan);
    return entries[i].entrants;
  };
  if (twin::serve(entrants_of)) return 0;
  std::optional<twin> other;
  if (!other_gmp.empty() && !no_peers) other.emplace(argv, other_gmp);
  std::cout << plan.heading << (other ? "\nIt also races " + other_gmp : "") << "\n\n"
            << std::flush;

  const auto round_of = [&](standing& entry) {
    const auto index = static_cast<size_t>(&entry - entries.data());
    entrants_of(index);
    if (no_peers) entry.entrants.resize(1);
    race(entry.entrants);
    if (other) other->race(index, entry.entrants);
    return entry.entrants.front().best;
  };
  if (plan.schedule) {
    titled_rounds each;
    for (standing& entry : entries) each.emplace_back(entry.title, [&] { return round_of(entry); });
    if (!plan.schedule(flags, rounds, each)) return 2;
  } else if (!plan.one_at_a_time) {
    for (size_t round = 0; round < rounds; ++round) std::ranges::for_each(entries, round_of);
  }
  for (standing& entry : entries) {
    for (size_t round = 0; plan.one_at_a_time && round < rounds;)
      round += round_of(entry) > long_time ? 2U : 1U;
    if (!entry.entrants.empty()) finish(entry, plan.decimals);
  }

  if (worst_first) std::ranges::sort(entries, {}, &standing::vs_peer);
  std::vector<row> rows{plan.columns};
  for (standing& entry : entries) {
    if (entry.cells.empty()) continue;
    for (std::string& column : rows.emplace_back(plan.columns)) column = entry.cells[column];
  }
  return report(rows, csv);
} catch (const std::exception& error) {
  std::cerr << argv[0] << ": " << error.what() << '\n';
  return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
}

}  // namespace bench
