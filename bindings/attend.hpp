#pragma once

#include <functional>
#include <stop_token>

#include "pierule/core/game.hpp"

namespace pierule::python {

using Work = std::function<void(const std::stop_token&)>;

/// Runs `work` on another thread, without the GIL. Every 50 ms the calling thread takes the GIL,
/// looks for Ctrl-C and calls `poll`. If that gives false or either throws, the work is asked to
/// stop, and is waited for. An exception of the work's reaches the caller.
void attend(const Work& work, const std::function<bool()>& poll = {});

/// The same for work on a game. That on a game written in Python runs on the calling thread, where
/// the game's own code hears Ctrl-C, and is not polled.
void attend(const Game& game, const Work& work, const std::function<bool()>& poll = {});

/// Runs `work`, which calls Python, on the calling thread.
void attend_here(const Work& work);

/// Throws if Ctrl-C was pressed, if the thread's `Halt` was requested, or if another thread is
/// ending the interpreter. Needs the GIL.
void check_signals();

}  // namespace pierule::python
