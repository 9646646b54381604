// Measures latency, memory and leakage, for every operation in the same way.

#include <unistd.h>

#include <iostream>
#include <map>
#include <sstream>

#include "results.hpp"
#include "signatures.hpp"

namespace bench::profile {
namespace {

using group = std::vector<const subject*>;

std::string cpu_name() {
  std::ifstream lines("/proc/cpuinfo");
  std::map<std::string, std::string> facts;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    const size_t colon = line.find(": ");
    if (colon != std::string::npos) facts[line.substr(0, line.find('\t'))] = line.substr(colon + 2);
  }
  if (!facts.contains("model name"))
    return "implementer " + facts["CPU implementer"] + ", part " + facts["CPU part"];
  return facts["model name"] + " (family " + facts["cpu family"] + ", model " + facts["model"] +
         ")";
}

std::vector<row> facts_of(const options& chosen, const pinning& cpu, const counter& clock) {
  std::ostringstream seed;
  seed << "0x" << std::hex << chosen.seed;
#ifdef __clang__
  const std::string compiler = __VERSION__;
#else
  const std::string compiler = "GCC " __VERSION__;
#endif
  return {{"seed", seed.str()},
          {"CPU", cpu_name()},
          {"pinned to", std::to_string(cpu.cpu())},
          {"clock", clock.name()},
          {"compiler", compiler},
          {"flags", BUILD_FLAGS},
          {"commit", chosen.commit},
          {"seconds", rounded(chosen.seconds, 3)},
          {"stack limit", std::to_string(chosen.stack_limit)}};
}

// By operation, in the order of their first appearance.
std::vector<group> groups_of(const subjects& all, const std::vector<std::string>& filters) {
  std::vector<group> groups;
  std::map<std::string, size_t> places;
  for (const subject& next : all) {
    const auto matches = [&](const std::string& part) {
      return folded(next.operation).find(part) != std::string::npos;
    };
    if (!filters.empty() && std::ranges::none_of(filters, matches)) continue;
    const size_t place = places.try_emplace(next.operation, groups.size()).first->second;
    if (place == groups.size()) groups.emplace_back();
    for (const subject* other : groups[place]) {
      if (other->contestant == next.contestant) {
        throw std::runtime_error(next.operation + " has two contestants named " + next.contestant +
                                 ": see --as");
      }
    }
    groups[place].push_back(&next);
  }
  if (groups.empty()) throw std::runtime_error("no operation matches: see --list");
  return groups;
}

std::vector<measurement> measure(const group& contestants, const conditions& under) {
  std::vector<measurement> all;
  group sound;
  for (const subject* target : contestants) {
    all.push_back({target, measure_memory(*target, under)});
    if (all.back().memory.outcome == memory_use::measured) sound.push_back(target);
  }
  const std::vector<sample> samples = measure_latency(sound, under);
  size_t number = 0;
  for (measurement& one : all) {
    if (one.memory.outcome != memory_use::measured) continue;
    for (const sample& next : samples) {
      if (next.contestant == number) one.samples.push_back(next);
    }
    ++number;
    const bool is_tested = one.target->has_secrets && !one.samples.empty();
    if (is_tested) one.leakage = measure_leakage(*one.target, under);
    // A crash on any input voids all of a contestant's figures.
    if (one.samples.empty() || (is_tested && one.leakage.empty())) one = {one.target, {}};
  }
  return all;
}

// A clock that counts one thread would miss the work of the others, and the wait for them.
void drop_threaded(std::vector<group>& groups) {
  for (group& contestants : groups) {
    std::erase_if(contestants, [](const subject* target) {
      if (target->has_threads) {
        std::cerr << printable(target->operation + " by " + target->contestant)
                  << " is skipped: it has threads, which need --clock timer\n";
      }
      return target->has_threads;
    });
  }
  std::erase(groups, group());
}

void show_progress(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\x1b[K" << printable(text) << std::flush;
}

int run(const options& chosen) {
  if (chosen.helps) return std::cout << usage, 0;
  subjects all;
  add_own_subjects(all, chosen);
  for (const std::string& path : chosen.plugins) add_plugin(all, path);
  for (const outside_library& library : chosen.libraries) add_library(all, library, chosen);
  std::vector<group> groups = groups_of(all, chosen.filters);
  if (chosen.lists) {
    for (const group& contestants : groups)
      std::cout << printable(contestants[0]->operation) << '\n';
    return 0;
  }
  if (chosen.out.empty()) throw std::runtime_error("--out needs a folder");

  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = 1; };
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  const pinning cpu;
  const counter clock(chosen.clock);
  if (clock.counts_one_thread()) drop_threaded(groups);
  const conditions under{chosen.seed, chosen.seconds, chosen.stack_limit, clock.kind(), cpu};
  results output(chosen.out, facts_of(chosen, cpu, clock), clock.name());
  for (size_t i = 0; i < groups.size(); ++i) {
    const std::string count =
        "[" + std::to_string(i + 1) + "/" + std::to_string(groups.size()) + "] ";
    show_progress(count + groups[i][0]->operation);
    const std::vector<measurement> measured = measure(groups[i], under);
    show_progress("");
    if (interrupted != 0) {
      std::cerr << "interrupted: " << i << " operations are kept in " << printable(chosen.out)
                << '\n';
      return 130;
    }
    std::cout << count;
    output.add(measured);
  }
  return 0;
}

}  // namespace

}  // namespace bench::profile

int main(int argc, char** argv) {
  try {
    return bench::profile::run(bench::profile::parse_options({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::cerr << "profile: " << bench::profile::printable(error.what()) << '\n';
    return 2;
  }
}
