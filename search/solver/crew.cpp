#include "pierule/search/solver/crew.hpp"

#include "pierule/search/parallel.hpp"

namespace pierule::solver {

void Crew::round(std::uint64_t quota, bool together, const std::function<void(Worker&)>& work) {
  const int workers = together ? threads_ : 1;
  done_ = false;
  round_nodes_ = 0;
  run_workers(workers, [&](int number) {
    Worker worker(*this, number, workers == 1, quota);
    try {
      work(worker);
    } catch (...) {
      done_ = true;
      throw;
    }
    done_ = true;
    worker.report();
  });
  nodes_ += round_nodes_;
  deadline_.expired_now();  // The workers polled their own copies.
}

}  // namespace pierule::solver
