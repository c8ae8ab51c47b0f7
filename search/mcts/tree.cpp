#include "pierule/search/mcts/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>

#include "pierule/search/pages.hpp"

namespace pierule::mcts {

Tree::Tree(std::size_t capacity) : arena_(new std::byte[capacity]), capacity_(capacity) {
  prefer_large_pages(arena_.get(), capacity);
}

std::optional<Link> Tree::add(const Children& header) {
  std::size_t start = used();
  do {
    if (start + header.bytes() > capacity_) return std::nullopt;
  } while (!used_.compare_exchange_weak(start, start + header.bytes(), std::memory_order_relaxed));
  const auto link = static_cast<Link>(start / unit);
  Children& children = *new (address(link)) Children(header);
  std::fill_n(children.rewards(), header.count, 0);
  std::fill_n(children.visits(), header.count, 0);
  std::fill_n(children.links(), header.count, no_link);
  return link;
}

void Tree::descend_to(const Key& signature) {
  if (empty()) return;
  Link best = no_link;
  for (Link link = after(0); link != end(); link = after(link)) {
    if (at(link).signature != signature) continue;
    if (best == no_link || at(link).descents > at(best).descents) best = link;
  }
  if (best == no_link) return clear();
  compact(best, 0);
}

void Tree::prune() {
  // A node has no more descents than its parent, so a threshold keeps a connected tree.
  std::array<std::size_t, 32> bytes_by_width{};
  for (Link link = after(0); link != end(); link = after(link)) {
    bytes_by_width[std::bit_width(static_cast<unsigned>(at(link).descents))] += at(link).bytes();
  }
  int width = 31;
  for (std::size_t kept = 0; width > 0; --width) {
    kept += bytes_by_width[width];
    if (kept > capacity_ / 2) break;
  }
  compact(0, std::int64_t{1} << width);
}

// One pass slides the survivors down. A parent is met first, and marks each child that is to live
// with the place of its link, counted in links; the child writes its new place there when it moves.
void Tree::compact(Link new_root, std::int64_t least_descents) {
  Link* const slots = reinterpret_cast<Link*>(arena_.get());
  Link to = 0;
  for (Link from = new_root, next = 0; from != end(); from = next) {
    next = after(from);
    if (from != new_root && at(from).latch == 0) continue;

    std::memmove(address(to), address(from), at(from).bytes());
    Children& moved = at(to);
    if (from != new_root) slots[moved.latch] = to;
    moved.latch = 0;
    for (Link *link = moved.links(), *last = link + moved.count; link != last; ++link) {
      if (*link == no_link) continue;
      if (at(*link).descents >= least_descents) {
        at(*link).latch = static_cast<std::uint32_t>(link - slots);
      } else {
        *link = no_link;
      }
    }
    to = after(to);
  }
  used_ = to * unit;
}

}  // namespace pierule::mcts
