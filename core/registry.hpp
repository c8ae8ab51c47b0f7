#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule {

/// Things found by name: games, bots, search parts. An `Entry` has a `name`. Entries are never
/// removed, so a reference to one stays good, and threads may share a registry.
template <class Entry>
class Registry {
 public:
  /// `kind` is the word for an entry in messages.
  explicit Registry(std::string kind) : kind_(std::move(kind)) {}

  void add(Entry entry) {
    const std::scoped_lock lock(mutex_);
    const std::string name = lower_case(entry.name);
    if (!entries_.emplace(name, std::move(entry)).second) {
      throw SpecError("there is already a " + kind_ + " named " + quote(name));
    }
  }

  /// Throws `SpecError`, with the nearest name, if there is no such entry.
  const Entry& find(std::string_view name) const {
    {
      const std::scoped_lock lock(mutex_);
      const auto found = entries_.find(lower_case(name));
      if (found != entries_.end()) return found->second;
    }
    throw SpecError("unknown " + kind_ + " " + quote(name) + "; " + suggest(name, names()));
  }

  /// In alphabetical order.
  std::vector<std::string> names() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
  }

 private:
  std::string kind_;
  std::map<std::string, Entry> entries_;
  mutable std::mutex mutex_;
};

}  // namespace pierule
