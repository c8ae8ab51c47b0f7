#pragma once

#include <cstddef>

namespace pierule {

/// Asks for large pages, which spare a search most of its page faults and misses of the TLB. The
/// first few megabytes keep small ones, so that a small search stays small.
void prefer_large_pages(void* start, std::size_t bytes);

}  // namespace pierule
