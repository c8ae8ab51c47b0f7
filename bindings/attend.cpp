#include "bindings/attend.hpp"

#include <pybind11/pybind11.h>

#include <chrono>
#include <future>
#include <thread>

namespace pierule::python {

namespace py = pybind11;

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void attend(const Work& work, const std::function<bool()>& poll) {
  constexpr std::chrono::milliseconds interval{50};
  const py::gil_scoped_release released;
  std::packaged_task<void(std::stop_token)> task(work);
  std::future<void> finished = task.get_future();
  std::jthread worker(std::move(task));
  while (finished.wait_for(interval) != std::future_status::ready) {
    const py::gil_scoped_acquire acquired;
    check_signals();
    if (poll && !poll()) worker.request_stop();
  }
  finished.get();
}

void attend(const Game& game, const Work& work, const std::function<bool()>& poll) {
  if (game.traits().hosted) return work({});
  attend(work, poll);
}

}  // namespace pierule::python
