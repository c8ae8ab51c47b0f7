#include "pierule/search/arena.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <mutex>

#include "pierule/search/parallel.hpp"

namespace pierule {
namespace {

/// Keeps the kinds of random stream that one seed feeds apart.
enum Stream : std::uint8_t { BotStream, DiceStream, PlayoutStream };

/// Deals the numbers below `count` to workers, until the run is stopped or a worker fails.
class Dealer {
 public:
  Dealer(std::uint64_t count, const Run& run, const State& start)
      : count_(count),
        threads_(thread_count(run.threads, start.game().traits())),
        run_(run),
        link_(run.stop, Halt{halt_}) {}

  /// Runs `work()` on each of the run's threads.
  template <class Work>
  void employ(Work work) {
    const auto workers = std::min<std::uint64_t>(threads_, count_);
    run_workers(static_cast<int>(workers), [&](int /*worker*/) {
      try {
        work();
      } catch (...) {
        halt_.request_stop();
        throw;
      }
    });
  }

  bool deal(std::uint64_t& number) {
    number = next_.fetch_add(1, std::memory_order_relaxed);
    return number < count_ && !halt_.stop_requested();
  }

  void finished(std::uint64_t games) const {
    if (run_.done != nullptr) run_.done->fetch_add(games, std::memory_order_relaxed);
  }

  std::stop_token stop() const { return halt_.get_token(); }

 private:
  struct Halt {
    std::stop_source source;
    void operator()() { source.request_stop(); }
  };

  std::uint64_t count_;
  int threads_;
  const Run& run_;
  std::stop_source halt_;
  std::stop_callback<Halt> link_;
  alignas(64) std::atomic<std::uint64_t> next_ = 0;
};

/// Hears the bots' values, and tells when they agree on the winner.
class Referee {
 public:
  explicit Referee(std::optional<double> decided) : decided_(decided) {}

  Player winner_after(Player mover, std::optional<double> score) {
    if (!decided_ || !score) return Player::Nobody;
    const Player seen = *score >= *decided_       ? mover
                        : 1 - *score >= *decided_ ? ~mover
                                                  : Player::Nobody;
    if (seen != leader_) said_ = {};
    leader_ = seen;
    ++said_[mover];
    return std::min(said_[mover], said_[~mover]) >= 2 ? leader_ : Player::Nobody;
  }

 private:
  std::optional<double> decided_;
  Player leader_ = Player::Nobody;
  ByPlayer<int> said_ = {};
};

/// The two bots' clocks in one game. Without a time control it does nothing.
class Timekeeper {
 public:
  explicit Timekeeper(const std::optional<TimeControl>& control) : control_(control) {
    if (control_) left_.fill(control_->initial);
  }

  void start(std::size_t seat, Bot& bot) {
    if (!control_) return;
    if (auto* listener = dynamic_cast<ClockListener*>(&bot)) {
      listener->hear_clock({left_[seat], left_[1 - seat], *control_});
    }
    began_ = std::chrono::steady_clock::now();
  }

  /// Throws `Concession` if the bot has overstepped.
  void stop(std::size_t seat) {
    if (!control_) return;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began_;
    if (taken.count() > left_[seat]) {
      throw Concession("out of time: took " + number_text(std::ceil(1e3 * taken.count()) / 1e3) +
                       " s with " + number_text(std::floor(1e3 * left_[seat]) / 1e3) +
                       " s on its clock");
    }
    left_[seat] += control_->increment - taken.count();
  }

 private:
  std::optional<TimeControl> control_;
  std::array<double, 2> left_ = {};
  std::chrono::steady_clock::time_point began_;
};

/// One thread's bots and board.
class Match {
 public:
  Match(const Series& series, std::stop_token stop)
      : series_(series),
        stop_(std::move(stop)),
        state_(series.start->clone()),
        bots_{series.bots[0](), series.bots[1]()} {}

  GameResult play(std::uint64_t number) {
    const std::uint64_t round = series_.paired ? number / 2 : number;
    const std::size_t reversed = series_.paired ? number % 2 : 0;
    Random dice(derive_seed(series_.seed, DiceStream, round));
    ByPlayer<Random> seeds{{Random(derive_seed(series_.seed, BotStream, number, 0)),
                            Random(derive_seed(series_.seed, BotStream, number, 1))}};
    for (const auto& bot : bots_) bot->reset();
    state_->assign(*series_.start);
    moves_.clear();
    positions_.clear();

    if (!series_.openings.empty()) {
      for (const Move move : series_.openings[round % series_.openings.size()]) make(move);
    }
    GameResult result;
    Referee referee(series_.decided);
    Timekeeper timekeeper(series_.clock);
    Player agreed = Player::Nobody;
    try {
      while (!state_->over() && agreed == Player::Nobody && !circles()) {
        const Player player = state_->player();
        if (player == Player::Nobody) {
          if (stop_.stop_requested()) return {};
          make(state_->random_move(dice));
          continue;
        }
        const std::size_t seat = index(player) ^ reversed;
        timekeeper.start(seat, *bots_[seat]);
        const Decision decision = bots_[seat]->decide(*state_, seeds[player].bits(), stop_);
        if (stop_.stop_requested()) return {};  // The search may have been cut short.
        result.nodes[seat] += decision.nodes;
        result.seconds[seat] += decision.seconds;
        timekeeper.stop(seat);
        agreed = referee.winner_after(player, decision.score);
        make(decision.move);
      }
      if (state_->over()) {
        result.outcome = state_->outcome();
        result.winner = state_->winner();
        result.ending = state_->ending();
      } else if (agreed != Player::Nobody) {
        award(result, agreed, "agreement");
      } else {
        result.outcome = Outcome::Capped;
        result.ending = "repetition";
      }
    } catch (const Concession& concession) {
      result.forfeit = concession.forfeit;
      award(result, ~state_->player(), result.forfeit.empty() ? "resignation" : "forfeit");
    }

    result.swapped = state_->swapped();
    result.length = static_cast<std::uint32_t>(moves_.size());
    for (const Move move : moves_)
      result.fingerprint = scramble(result.fingerprint + golden_ratio + move);
    if (series_.keep_moves) result.moves = moves_;
    return result;
  }

 private:
  void award(GameResult& result, Player winner, std::string_view ending) const {
    const bool zero = (winner == Player::First) != state_->swapped();
    result.outcome = zero ? Outcome::ZeroWins : Outcome::OneWins;
    result.winner = winner;
    result.ending = ending;
  }

  bool circles() {
    return series_.repetitions > 0 && positions_[state_->key()]++ >= series_.repetitions;
  }

  void make(Move move) {
    state_->play(move);
    moves_.push_back(move);
    for (const auto& bot : bots_) bot->observe(move);
  }

  const Series& series_;
  std::stop_token stop_;
  std::unique_ptr<State> state_;
  std::array<std::unique_ptr<Bot>, 2> bots_;
  std::vector<Move> moves_;
  std::map<Key, int> positions_;  ///< How often each has come up.
};

/// Plays one random game to its end, and counts it. Says false if a stop came first.
bool play_out(State& state, Random& random, const std::stop_token& stop, Tally& tally) {
  constexpr std::uint32_t moves_between_polls = 1 << 16;
  if (state.game().traits().default_limit == 0 || state.moves_left() <= moves_between_polls) {
    state.playout(random, nullptr);
  }
  while (!state.over() && !stop.stop_requested())
    state.play_random(random, moves_between_polls, nullptr);

  // Sums, because a branch on the winner would be mispredicted in every other game.
  tally.first_wins += state.winner() == Player::First ? 1 : 0;
  tally.second_wins += state.winner() == Player::Second ? 1 : 0;
  tally.draws += state.outcome() == Outcome::Draw ? 1 : 0;
  tally.capped += state.outcome() == Outcome::Capped ? 1 : 0;
  return state.over();
}

}  // namespace

std::vector<GameResult> play_games(const Series& series, std::uint64_t first, std::uint64_t count,
                                   const Run& run) {
  std::vector<GameResult> results(count);
  play_games(series, first, count, run, [&](std::uint64_t number, GameResult result) {
    results[number - first] = std::move(result);
  });
  return results;
}

void play_games(const Series& series, std::uint64_t first, std::uint64_t count, const Run& run,
                const std::function<void(std::uint64_t, GameResult)>& deliver) {
  Dealer dealer(count, run, *series.start);
  dealer.employ([&] {
    Match match(series, dealer.stop());
    for (std::uint64_t i = 0; dealer.deal(i);) {
      GameResult result = match.play(first + i);
      if (result.outcome == Outcome::Open) break;
      deliver(first + i, std::move(result));
      dealer.finished(1);
    }
  });
}

Tally playouts(const State& start, std::uint64_t count, std::uint64_t seed, const Run& run) {
  constexpr std::uint64_t batch = 512;  // Games to a random stream.
  Tally total;
  std::mutex total_mutex;
  Dealer dealer(count / batch + (count % batch == 0 ? 0 : 1), run, start);
  dealer.employ([&] {
    const std::stop_token stop = dealer.stop();
    const std::unique_ptr<State> state = start.clone();
    Tally tally;
    for (std::uint64_t number = 0; dealer.deal(number);) {
      Random random(derive_seed(seed, PlayoutStream, number));
      const std::uint64_t games = std::min(batch, count - number * batch);
      std::uint64_t played = 0;
      if (Outcomes ends{}; start.playouts(random, static_cast<int>(games), ends)) {
        const bool swapped = start.swapped();
        tally.first_wins += ends[index(swapped ? Outcome::OneWins : Outcome::ZeroWins)];
        tally.second_wins += ends[index(swapped ? Outcome::ZeroWins : Outcome::OneWins)];
        tally.draws += ends[index(Outcome::Draw)];
        played = games;
      }
      for (; played < games && !stop.stop_requested(); ++played) {
        state->assign(start);
        if (!play_out(*state, random, stop, tally)) break;
      }
      dealer.finished(played);
    }
    const std::scoped_lock lock(total_mutex);
    total.first_wins += tally.first_wins;
    total.second_wins += tally.second_wins;
    total.draws += tally.draws;
    total.capped += tally.capped;
  });
  return total;
}

std::uint64_t perft(const State& start, int depth, const Run& run) {
  if (depth < 2 || thread_count(run.threads) == 1) return start.perft(depth, run.stop);

  MoveList moves = start.game().move_list();
  start.moves(moves);
  std::atomic<std::uint64_t> leaves = 0;
  Dealer dealer(moves.size(), run, start);
  dealer.employ([&] {
    const std::unique_ptr<State> state = start.clone();
    for (std::uint64_t i = 0; dealer.deal(i);) {
      state->assign(start);
      state->play(moves[static_cast<int>(i)]);
      leaves += state->perft(depth - 1, dealer.stop());
    }
  });
  return leaves;
}

}  // namespace pierule
