#include "gmp_kernels.hpp"

#include <dlfcn.h>
#include <gmp.h>

#include <algorithm>
#include <map>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace bench {
namespace {

using family_map = std::map<std::string, std::vector<void*>>;

// A GMP that was built for run-time dispatch picks kernels by CPU model, and picks slow ones for
// models that it does not know. So its table is pointed at each family's kernels in turn.
void** table() { return static_cast<void**>(dlsym(RTLD_DEFAULT, "__gmpn_cpuvec")); }

family_map find_families() {
  family_map all{{"default", {}}};
  const auto initialise = reinterpret_cast<void (*)()>(dlsym(RTLD_DEFAULT, "__gmpn_cpuvec_init"));
  if (table() == nullptr || initialise == nullptr) return all;
  initialise();
#ifdef __x86_64__
  if (__builtin_cpu_supports("bmi2")) all["coreihwl"] = {};
  unsigned leaf[4] = {};
  __get_cpuid_count(7, 0, &leaf[0], &leaf[1], &leaf[2], &leaf[3]);
  if ((leaf[1] & bit_ADX) != 0) all["coreibwl"] = all["zen"] = {};
#endif
  // The functions come first; the thresholds after them are not addresses.
  Dl_info info;
  for (void** slot = table(); dladdr(*slot, &info) != 0; ++slot) {
    std::string stem = info.dli_sname != nullptr ? info.dli_sname : "";
    stem.resize(stem.ends_with("_x86_64") ? stem.size() - 6 : stem.rfind('_') + 1);
    for (auto& [family, kernels] : all) {
      void* const own = dlsym(RTLD_DEFAULT, (stem + family).c_str());
      kernels.push_back(own != nullptr ? own : *slot);
    }
  }
  return all;
}

const family_map& families() {
  static const family_map all = find_families();
  return all;
}

}  // namespace

std::vector<std::string> gmp_kernel_names() {
  std::vector<std::string> names;
  for (const auto& family : families()) names.push_back(family.first);
  return names;
}

void use_gmp_kernels(const std::string& name) { std::ranges::copy(families().at(name), table()); }

std::string describe_gmp() {
  std::string text = std::string("GMP ") + gmp_version + ", the best of these kernels:";
  for (const auto& family : families()) text += " " + family.first;
  if (families().size() > 1) return text;
  return text + "\nThis GMP has one set of kernels, which may not be the fastest for this CPU.";
}

}  // namespace bench
