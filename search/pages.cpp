#include "pierule/search/pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace pierule {

void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, 2 * page, start, bytes) == nullptr) return;
  madvise(static_cast<std::byte*>(start) + page, bytes / page * page - page, MADV_HUGEPAGE);
#endif
}

}  // namespace pierule
