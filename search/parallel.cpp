#include "pierule/search/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <optional>

namespace pierule {

int thread_count(int threads) { return threads > 0 ? threads : tbb::info::default_concurrency(); }

namespace {

/// Everything that the calling thread hands to the tasks. TBB orders their accesses, but inside its
/// own library, where TSan cannot see it; so the hand-over and the return go through atomics too.
struct Team {
  const std::function<void(int)>& work;
  std::atomic<int> next = 0;
  std::atomic<int> finished = 0;

  void work_once() {
    struct Leaving {
      std::atomic<int>& count;
      ~Leaving() { count.fetch_add(1); }
    } const leaving{finished};
    work(next.fetch_add(1));
  }
};

}  // namespace

void run_workers(int workers, const std::function<void(int)>& work) {
  if (workers <= 1) return work(0);

  std::optional<tbb::global_control> more_than_cores;
  if (workers > tbb::info::default_concurrency()) {
    more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, workers);
  }
  Team team{work};
  team.next.store(0);
  tbb::task_arena(workers).execute([&] {
    tbb::task_group group;
    for (int i = 1; i < workers; ++i) group.run([&team] { team.work_once(); });
    group.run_and_wait([&team] { team.work_once(); });
  });
  static_cast<void>(team.finished.load());
}

}  // namespace pierule
