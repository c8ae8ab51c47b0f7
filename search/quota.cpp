#include "pierule/search/quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "pierule/core/text.hpp"

namespace pierule {
namespace {

/// Version 2 writes "max" for no limit, and version 1 writes -1.
std::optional<int> quota_of(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::ceil(std::min(quota / period, 1e6)));
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), "cpu") == 0) continue;
    // Any group above may set a limit too, and a container may see only the topmost.
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      if (const auto own = quota_of(root / "sys/fs/cgroup" / controllers / group))
        least = std::min(*own, least.value_or(*own));
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace pierule
