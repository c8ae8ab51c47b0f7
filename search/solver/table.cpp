#include "pierule/search/solver/table.hpp"

#include <algorithm>
#include <utility>

#include "pierule/search/solver/position.hpp"

namespace pierule::solver {

ProofTable::ProofTable(std::size_t bytes) : allowance_(bytes) {
  static_assert(sizeof(Entry) == 32);
  std::size_t size = std::min<std::size_t>(Paged<Bucket>::fitting(bytes), UINT32_MAX);
  for (; size >= 256; size /= 2) ++doublings_left_;
  buckets_.grow_to(size);
}

void ProofTable::share(bool shared, std::size_t entries) {
  shared_ = shared;
  if (shared) added_ += entries;
  while (shared && doublings_left_ > 0 && added_ > buckets_.size()) grow();
}

std::unique_lock<SpinLock> ProofTable::hold(std::size_t bucket) const {
  if (!shared_) return {};
  return std::unique_lock(locks_[bucket % locks_.size()]);
}

std::optional<Knowledge> ProofTable::find(const Key& key) const {
  const std::size_t place = place_of(key, buckets_.size());
  const auto lock = hold(place);
  for (const Entry& entry : buckets_[place]) {
    if (entry.key == key && entry.work > 0) return entry.knowledge;
  }
  return std::nullopt;
}

void ProofTable::prefetch(const Key& key) const {
  const Bucket& bucket = buckets_[place_of(key, buckets_.size())];
  __builtin_prefetch(&bucket.front());
  __builtin_prefetch(&bucket.back());
}

void ProofTable::store(const Key& key, const Knowledge& knowledge, std::uint64_t work) {
  if (!shared_ && doublings_left_ > 0 && added_ > buckets_.size()) grow();
  const std::size_t place = place_of(key, buckets_.size());
  const auto lock = hold(place);
  Bucket& bucket = buckets_[place];
  auto* entry = std::ranges::find(bucket, key, &Entry::key);
  if (entry == bucket.end()) {
    entry = std::ranges::min_element(bucket, {}, &Entry::work);
    *entry = {.key = key, .knowledge = {}};
    if (!shared_) ++added_;
  }
  // Another thread may have proven more meanwhile.
  const Knowledge old = std::exchange(entry->knowledge, knowledge);
  entry->knowledge.low = std::max(knowledge.low, old.low);
  entry->knowledge.high = std::min(knowledge.high, old.high);
  entry->work += static_cast<float>(work);
}

void ProofTable::grow() {
  const std::size_t old_size = buckets_.size();
  try {
    buckets_.grow_to(2 * old_size);
  } catch (const std::bad_alloc&) {
    doublings_left_ = 0;
    return;
  }
  --doublings_left_;
  for (std::size_t i = old_size; i-- > 0;) {
    const Bucket old = std::exchange(buckets_[i], {});
    for (std::size_t way = 0; way < old.size(); ++way) {
      if (old[way].work > 0) buckets_[place_of(old[way].key, buckets_.size())][way] = old[way];
    }
  }
}

}  // namespace pierule::solver
