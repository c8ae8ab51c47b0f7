#pragma once

#include <filesystem>
#include <optional>

namespace pierule {

/// The cores' worth of CPU time that the process's control groups allow it, as a container's do,
/// rounded up; none if there is no limit. `root` is that of the file system.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace pierule
