#include "results.hpp"

#include <iomanip>
#include <iostream>
#include <stdexcept>

namespace bench::profile {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(place);
  const double above = sorted[std::min(below + 1, sorted.size() - 1)];
  return sorted[below] + (above - sorted[below]) * (place - static_cast<double>(below));
}

// The median, the quartiles and the minimum, or nothing.
std::vector<double> statistics_of(const std::vector<sample>& samples) {
  std::vector<double> sorted(samples.size());
  std::ranges::transform(samples, sorted.begin(), &sample::ticks);
  std::ranges::sort(sorted);
  if (sorted.empty()) return {};
  return {quantile(sorted, 0.5), quantile(sorted, 0.25), quantile(sorted, 0.75), sorted[0]};
}

std::string finding_of(const measurement& one) {
  if (one.memory.outcome == memory_use::crashed) return "crashed";
  const char* const overflow = one.memory.outcome == memory_use::overflowed ? "stack overflow" : "";
  if (one.leakage.empty()) return overflow;
  return one.leakage.back().t > leak_threshold ? "leak" : "no leak found";
}

void print_line(const std::string& name, const row& cells, const std::string& finding) {
  std::cout << std::left << std::setw(34) << printable(name) << std::right;
  for (const std::string& cell : cells) std::cout << ' ' << std::setw(10) << cell;
  std::cout << "  " << finding << '\n' << std::flush;
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text;
}

results::results(const std::filesystem::path& folder, const std::vector<row>& facts,
                 std::string clock)
    : folder_(folder), clock_(std::move(clock)) {
  for (const char* name : {"run.csv", "summary.csv", "latency.csv", "leakage.csv", "report.html"}) {
    if (exists(folder / name))
      throw std::runtime_error(folder.string() + " already has a " + name +
                               ": name another folder with --out");
  }
  create_directories(folder);
  std::ofstream run(folder / "run.csv");
  write(run, csv_line({"fact", "value"}));
  for (const row& fact : facts) {
    write(run, csv_line(fact));
    std::cout << fact[0] << ": " << printable(fact[1]) << '\n';
  }
  summary_.open(folder / "summary.csv");
  latency_.open(folder / "latency.csv");
  leakage_.open(folder / "leakage.csv");
  write(summary_, csv_line({"operation", "contestant", "clock", "median", "lower_quartile",
                            "upper_quartile", "minimum", "stack_bytes", "heap_bytes",
                            "resident_bytes", "leak_samples", "largest_t", "finding"}));
  write(latency_, csv_line({"operation", "contestant", "clock", "round", "ticks"}));
  write(leakage_, csv_line({"operation", "contestant", "clock", "samples", "largest_t"}));
  std::cout << "\nTimes are in " << clock_ << ", and memory is in bytes.\n";
  print_line("",
             {"median", "quartile 1", "quartile 3", "minimum", "stack", "heap", "resident",
              "samples", "|t|"},
             "");
}

void results::write(std::ofstream& file, const std::string& lines) const {
  if (!(file << lines << std::flush))
    throw std::runtime_error("cannot write in " + folder_.string());
}

void results::add(const std::vector<measurement>& group) {
  std::cout << printable(group.front().target->operation) << '\n';
  for (const measurement& one : group) {
    const auto line = [&](row cells) {
      cells.insert(cells.begin(), {one.target->operation, one.target->contestant, clock_});
      return csv_line(cells);
    };
    std::string lines;
    for (const sample& next : one.samples)
      lines += line({std::to_string(next.round), rounded(next.ticks, 2)});
    write(latency_, lines);
    for (const leak_point& next : one.leakage)
      write(leakage_, line({std::to_string(next.samples), rounded(next.t, 2)}));

    row cells;
    for (const double figure : statistics_of(one.samples))
      cells.push_back(rounded(figure, figure < 1000 ? 1 : 0));
    cells.resize(4);
    if (one.memory.outcome == memory_use::measured) {
      for (const size_t bytes : {one.memory.stack, one.memory.heap, one.memory.resident})
        cells.push_back(std::to_string(bytes));
    }
    cells.resize(7);
    if (!one.leakage.empty()) {
      cells.insert(cells.end(),
                   {std::to_string(one.leakage.back().samples), rounded(one.leakage.back().t, 2)});
    }
    cells.resize(9);
    print_line("  " + one.target->contestant, cells, finding_of(one));
    cells.push_back(finding_of(one));
    write(summary_, line(cells));
  }
}

}  // namespace bench::profile
