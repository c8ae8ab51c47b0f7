#include "bindings/attend.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "bindings/handles.hpp"

namespace pierule::python {
namespace {

using namespace std::chrono_literals;

/// Only the main thread hears Ctrl-C. It passes that on to its helpers by this.
struct Halt {
  std::stop_source source;
};

thread_local std::stop_token halt;
std::optional<std::thread::id> exiting_thread;  // Guarded by the GIL.
std::atomic<int> long_calls = 0;

/// Counts a call that may let go of the GIL.
struct LongCall {
  LongCall() {
    check_signals();
    ++long_calls;
  }
  LongCall(const LongCall&) = delete;
  LongCall& operator=(const LongCall&) = delete;
  ~LongCall() { --long_calls; }
};

/// Python kills a daemon thread that asks for the GIL too late, which C++ frames do not survive.
/// So the long calls end first, by `SystemExit`. The wait is bounded, since users' code may block.
void end_long_calls() {
  exiting_thread = std::this_thread::get_id();
  const py::gil_scoped_release released;
  for (int i = 0; i < 1000 && long_calls > 0; ++i) std::this_thread::sleep_for(5ms);
}

}  // namespace

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  if (halt.stop_requested() || (exiting_thread && exiting_thread != std::this_thread::get_id())) {
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
  }
}

void attend(const Work& work, const std::function<bool()>& poll) {
  constexpr auto interval = 50ms;
  const LongCall call;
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
  if (game.traits().hosted) return attend_here(work);
  attend(work, poll);
}

void attend_here(const Work& work) {
  const LongCall call;
  work({});
}

void bind_attendance(py::module_& module) {
  py::class_<Halt>(module, "Halt")
      .def(py::init())
      .def("heed", [](const Halt& self) { halt = self.source.get_token(); })
      .def("request", [](Halt& self) { self.source.request_stop(); });
  module.def("check_signals", check_signals);
  py::module_::import("atexit").attr("register")(py::cpp_function(end_long_calls));
  pthread_atfork(nullptr, nullptr, [] { long_calls = 0; });
}

}  // namespace pierule::python
