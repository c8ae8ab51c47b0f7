#include "pierule/search/quota.hpp"

#include <unistd.h>

#include <fstream>
#include <map>
#include <string>

#include "tests/catch.hpp"

namespace {

std::optional<int> quota_with(const std::map<std::string, std::string>& files) {
  const auto root =
      std::filesystem::temp_directory_path() / ("pierule-quota-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  const std::optional<int> quota = pierule::cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

}  // namespace

TEST_CASE("the tightest quota of the control groups counts") {
  CHECK(quota_with({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "150000 100000"}}) ==
        2);
  CHECK(quota_with({{"proc/self/cgroup", "0::/pod/job"},
                    {"sys/fs/cgroup/pod/cpu.max", "300000 100000"},
                    {"sys/fs/cgroup/pod/job/cpu.max", "800000 100000"}}) == 3);
  CHECK(quota_with({{"proc/self/cgroup", "4:memory:/a\n2:cpu,cpuacct:/docker/a"},
                    {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                    {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}}) == 1);
}

TEST_CASE("without a quota there is no limit") {
  CHECK_FALSE(quota_with({}));
  CHECK_FALSE(quota_with({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "max 100000"}}));
  CHECK_FALSE(quota_with({{"proc/self/cgroup", "1:cpu:/"},
                          {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                          {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}}));
}
