#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pierule {

/// One thing that a plugin added.
struct Addition {
  std::string kind;  ///< As messages call it: "game", "selection rule".
  std::string name;
};

/// Loads a plugin for the life of the process, and says what it added. Loading the same file again
/// changes nothing. Throws `InputError`, and then nothing is registered.
///
/// A plugin calls its host's copy of the libraries: see `pierule_host_plugins` in CMake.
std::vector<Addition> load_plugin(const std::filesystem::path& path);

}  // namespace pierule
