#pragma once

#include "bindings/attend.hpp"
#include "bindings/handles.hpp"
#include "pierule/search/arena.hpp"

// The bots of a series in which Python plays. Such a series runs on the calling thread.

namespace pierule::python {

/// A Python bot or a GTP program, behind the package's `Guest`, which keeps a state of its own.
class GuestBot final : public Bot {
 public:
  GuestBot(py::object guest, const Game& game) : guest_(std::move(guest)), game_(game) {}

  void reset() override { guest_.attr("reset")(); }
  void observe(Move move) override { guest_.attr("observe")(game_.move_name(move)); }

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    check_signals();
    const auto [move, forfeit] =
        guest_.attr("choose")(seed).cast<std::pair<std::optional<std::string>, std::string>>();
    if (!move) throw Concession(forfeit);
    return state.parse_move(*move);
  }

 private:
  py::object guest_;
  const Game& game_;
};

/// A native bot that thinks on another thread, so that Ctrl-C is heard meanwhile.
class AttendedBot final : public Bot {
 public:
  explicit AttendedBot(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  void reset() override { bot_->reset(); }
  void observe(Move move) override { bot_->observe(move); }

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    Move move = no_move;
    attend(state.game(),
           [&](const std::stop_token& stop) { move = bot_->choose(state, seed, stop); });
    return move;
  }

 private:
  std::unique_ptr<Bot> bot_;
};

}  // namespace pierule::python
