#pragma once

#include <functional>
#include <stop_token>

namespace pierule::python {

using Work = std::function<void(const std::stop_token&)>;

/// Runs `work` on another thread, without the GIL. Every 50 ms the calling thread takes the GIL,
/// looks for Ctrl-C and calls `poll`. If that gives false or either throws, the work is asked to
/// stop, and is waited for. An exception of the work's reaches the caller.
void attend(const Work& work, const std::function<bool()>& poll = {});

/// Throws if Ctrl-C was pressed. Needs the GIL.
void check_signals();

}  // namespace pierule::python
