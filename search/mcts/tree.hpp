#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>

#include "pierule/search/mcts/node.hpp"

namespace pierule::mcts {

/// An arena of `Children`, each after its parent. It never grows, so nothing moves during a
/// simulation, and the system supplies its pages only as they are first used.
class Tree {
 public:
  explicit Tree(std::size_t capacity);

  std::size_t capacity() const { return capacity_; }
  std::size_t used() const { return used_.load(std::memory_order_relaxed); }
  bool empty() const { return used() == 0; }
  void clear() { used_ = 0; }

  Children& at(Link link) { return *reinterpret_cast<Children*>(address(link)); }
  const Children& at(Link link) const { return *reinterpret_cast<Children*>(address(link)); }
  /// As much as a bud takes.
  void prefetch(Link link) const {
    for (int line = 0; line < 4; ++line) __builtin_prefetch(address(link) + 64 * line);
  }
  Children& root() { return at(0); }

  /// Appends children with no visits and no links, if there is room. The caller fills in the
  /// moves and the RAVE columns. Of all changes, only this one may be made by several threads.
  std::optional<Link> add(const Children& header);

  /// Keeps only the most visited subtree below the root with this signature. If there is none, the
  /// tree is left empty.
  void descend_to(const Key& signature);

  /// Frees about half the arena or more by forgetting the children of the least visited nodes.
  /// Those nodes keep their own statistics and proofs.
  void prune();

 private:
  static constexpr std::size_t unit = 8;

  std::byte* address(Link link) const { return arena_.get() + link * unit; }
  Link end() const { return static_cast<Link>(used() / unit); }
  Link after(Link link) { return link + static_cast<Link>(at(link).bytes() / unit); }

  void compact(Link new_root, std::int64_t least_descents);

  std::unique_ptr<std::byte[]> arena_;
  std::size_t capacity_;
  alignas(64) std::atomic<std::size_t> used_ = 0;
};

}  // namespace pierule::mcts
