#include "gmp_kernels.hpp"

#include <dlfcn.h>
#include <gmp.h>

#include <algorithm>
#include <map>

namespace bench {
namespace {

// A GMP that was built for run-time dispatch picks kernels by CPU model, and picks slow ones for
// models that it does not know. This points its table at each family's kernels in turn.
class gmp_families {
 public:
  gmp_families() {
    const auto initialise = reinterpret_cast<void (*)()>(dlsym(RTLD_DEFAULT, "__gmpn_cpuvec_init"));
    if (table_ == nullptr || initialise == nullptr) return;
    initialise();
    // The functions come first; the thresholds after them are not addresses.
    Dl_info info;
    for (void** slot = table_; dladdr(*slot, &info) != 0; ++slot)
      kernels_["default"].push_back(*slot);
#ifdef __x86_64__
    if (__builtin_cpu_supports("bmi2")) add_family("coreihwl");
#endif
#ifdef __ADX__
    add_family("coreibwl");
    add_family("zen");
#endif
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(kernels_.size());
    for (const auto& family : kernels_) all.push_back(family.first);
    return all;
  }

  void use(const std::string& name) const { std::ranges::copy(kernels_.at(name), table_); }

 private:
  void add_family(const std::string& family) {
    for (void* const usual : kernels_["default"]) {
      Dl_info info;
      dladdr(usual, &info);
      std::string name = info.dli_sname != nullptr ? info.dli_sname : "";
      name = name.substr(0, name.ends_with("_x86_64") ? name.size() - 7 : name.rfind('_'));
      void* const own = dlsym(RTLD_DEFAULT, name.append("_").append(family).c_str());
      kernels_[family].push_back(own != nullptr ? own : usual);
    }
  }

  void** table_ = static_cast<void**>(dlsym(RTLD_DEFAULT, "__gmpn_cpuvec"));
  std::map<std::string, std::vector<void*>> kernels_{{"default", {}}};
};

const gmp_families& families() {
  static const gmp_families all;
  return all;
}

}  // namespace

std::vector<std::string> gmp_kernel_names() { return families().names(); }

void use_gmp_kernels(const std::string& name) { families().use(name); }

std::string describe_gmp() {
  std::string text = std::string("GMP ") + gmp_version + ", the best of these kernels:";
  for (const std::string& name : families().names()) text += " " + name;
  if (families().names().size() == 1) {
    text += "\nThis GMP has one set of kernels, which may not be the fastest for this CPU.";
  }
  return text;
}

}  // namespace bench
