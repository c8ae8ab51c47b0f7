#include "pierule/search/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

#include "pierule/core/rules.hpp"
#include "pierule/search/quota.hpp"

namespace pierule {

int thread_count(int threads) {
  if (threads > 0) return threads;
  static const std::optional<int> quota = cpu_quota();
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, quota.value_or(cores));
}

int thread_count(int threads, const Traits& traits) {
  return traits.hosted ? 1 : thread_count(threads);
}

namespace {

/// TBB orders the start and the end of a task inside its own library, where TSan cannot see it. So
/// this file is built without TSan, and repeats that order with mutexes, which TSan always sees.
/// There are two, so that one worker's end does not seem to come before another's start.
class Team {
 public:
  explicit Team(const std::function<void(int)>& work) {
    const std::scoped_lock lock(start);
    work_ = &work;
  }

  void work_once() {
    std::unique_lock lock(end_, std::defer_lock);
    try {
      (*work_)(next_worker());
      lock.lock();
    } catch (...) {
      lock.lock();
      if (!failure_) failure_ = std::current_exception();
    }
  }

  /// Throws what the first worker to fail threw. All must have returned.
  void finish() {
    const std::scoped_lock lock(end_);
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Whether this process is the child of a `fork`, which has TBB's state but not its threads.
  static inline bool forked = false;

 private:
  int next_worker() {
    const std::scoped_lock lock(start);
    return started_++;
  }

  const std::function<void(int)>* work_ = nullptr;
  static inline std::mutex start;  // Older than any worker, which must lock it to see the rest.
  [[maybe_unused]] static inline const int fork_handlers =
      pthread_atfork([] { start.lock(); }, [] { start.unlock(); },
                     [] {
                       start.unlock();
                       forked = true;
                     });
  std::mutex end_;
  int started_ = 0;
  std::exception_ptr failure_;
};

/// Borrows an arena that nobody else is using. Making one for each search would cost milliseconds.
class Loan {
 public:
  explicit Loan(int workers) {
    const std::scoped_lock lock(mutex);
    arena_ = idle().extract(workers);
    if (arena_.empty()) arena_ = idle().extract(idle().emplace(workers, workers));
  }

  ~Loan() {
    const std::scoped_lock lock(mutex);
    idle().insert(std::move(arena_));
  }

  tbb::task_arena* operator->() { return &arena_.mapped(); }

 private:
  using Arenas = std::multimap<int, tbb::task_arena>;

  /// Never destroyed, since TBB may be gone by the time the program exits.
  static Arenas& idle() {
    static auto* arenas = new Arenas;
    return *arenas;
  }

  static inline std::mutex mutex;
  Arenas::node_type arena_;
};

void run_on_plain_threads(int workers, Team& team) {
  std::vector<std::jthread> threads;
  for (int i = 1; i < workers; ++i) {
    try {
      threads.emplace_back([&team] { team.work_once(); });
    } catch (const std::system_error&) {
      break;  // The system has no more threads, so the caller takes the other turns.
    }
  }
  for (auto turns = workers - std::ssize(threads); turns > 0; --turns) team.work_once();
}

void run_on_tbb(int workers, Team& team) {
  std::optional<tbb::global_control> more_than_cores;
  if (workers > tbb::info::default_concurrency()) {
    more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, workers);
  }
  Loan(workers)->execute([&] {
    tbb::task_group group;
    for (int i = 1; i < workers; ++i) group.run([&team] { team.work_once(); });
    group.run_and_wait([&team] { team.work_once(); });
  });
}

}  // namespace

void run_workers(int workers, const std::function<void(int)>& work) {
  if (workers <= 1) return work(0);

  Team team(work);
  Team::forked ? run_on_plain_threads(workers, team) : run_on_tbb(workers, team);
  team.finish();
}

}  // namespace pierule
