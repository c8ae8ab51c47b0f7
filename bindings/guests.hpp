#pragma once

#include "bindings/attend.hpp"
#include "bindings/handles.hpp"
#include "pierule/search/arena.hpp"

// The bots of a series in which Python plays. Such a series runs on the thread that calls it.

namespace pierule::python {

/// A Python bot or a program, behind the package's `Guest`, which keeps a state of its own.
class GuestBot final : public Bot, public ClockListener {
 public:
  GuestBot(py::object guest, const Game& game) : guest_(std::move(guest)), game_(game) {}

  void reset() override { guest_.attr("reset")(); }
  void observe(Move move) override { guest_.attr("observe")(game_.move_name(move)); }
  void hear_clock(const Clocks& clock) override {
    guest_.attr("hear_clock")(clock.own, clock.other, clock.control.increment,
                              clock.control.initial);
  }

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& /*stop*/) override {
    check_signals();
    const auto [move, forfeit] =
        guest_.attr("choose")(seed).cast<std::pair<std::optional<std::string>, std::string>>();
    if (!move) throw Concession(forfeit);
    return state.parse_move(*move);
  }

 private:
  void report(Decision& decision) const override {
    decision.nodes = guest_.attr("nodes").cast<std::int64_t>();
  }

  py::object guest_;
  const Game& game_;
};

/// A native bot. Unless it calls Python it thinks on another thread, so that Ctrl-C is heard.
class AttendedBot final : public Bot, public ClockListener {
 public:
  explicit AttendedBot(BotHandle handle) : handle_(std::move(handle)) {}

  void reset() override { handle_.bot->reset(); }
  void observe(Move move) override { handle_.bot->observe(move); }
  void hear_clock(const Clocks& clock) override {
    if (auto* listener = dynamic_cast<ClockListener*>(handle_.bot.get()))
      listener->hear_clock(clock);
  }

  Move choose(const State& state, std::uint64_t seed, const std::stop_token& stop) override {
    return decide(state, seed, stop).move;
  }

  Decision decide(const State& state, std::uint64_t seed,
                  const std::stop_token& /*stop*/) override {
    Decision decision;
    handle_.think(state.game(), [&](const std::stop_token& stop) {
      decision = handle_.bot->decide(state, seed, stop);
    });
    return decision;
  }

 private:
  BotHandle handle_;
};

}  // namespace pierule::python
