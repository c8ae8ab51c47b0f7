#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "pierule/core/game.hpp"
#include "pierule/core/uniform.hpp"

namespace pierule {
namespace detail {

/// For perft: how many moves follow all of a state's moves, if the rules can tell more quickly than
/// by playing each.
template <class R>
concept CountsReplies = requires(const R& rules, const typename R::State& state, MoveList& list) {
  { rules.count_replies(state, list) } -> std::same_as<std::optional<std::uint64_t>>;
};

template <Rules R>
class StateAdapter final : public State {
  using Call = Uniform<R>;
  using Position = typename R::State;

 public:
  StateAdapter(const Game& game, const R& rules, const Position& start, History history)
      : State(game, Referee(game.conventions(), start)),
        rules_(&rules),
        position_(start),
        history_(std::move(history)) {}

  std::unique_ptr<State> clone() const override { return std::make_unique<StateAdapter>(*this); }
  void assign(const State& other) override { *this = static_cast<const StateAdapter&>(other); }

  void moves(MoveList& list) const override { list_moves(position_, referee_, history_, list); }

  double chance([[maybe_unused]] Move move) const override {
    if constexpr (HasDice<R>) return rules_->chance(position_, move);
    return 0;
  }

  Move random_move(Random& random) const override {
    MoveList& list = spare();
    if (referee_.offers_swap() &&
        random.below(Call::count_moves(*rules_, position_, list, history_) + 1) == 0) {
      return game().swap_move();
    }
    return Call::random_move(*rules_, position_, random, list, history_);
  }

  void play(Move move) override { play_on(position_, referee_, history_, move); }

  void play_random(Random& random, std::uint32_t count, Trace* trace) override {
    for (; count > 0 && !over() && may_swap(); --count) play_one(random, trace);
    if (over()) return;

    // With swap behind it, the game needs no referee until it ends.
    const std::uint32_t most = std::min(count, moves_left());
    MoveList& list = spare();
    std::uint32_t played = 0;
    for (; played < most && !position_.over(); ++played) {
      const Move move = Call::random_move(*rules_, position_, random, list, history_);
      note(trace, position_.to_move, move);
      Call::play(*rules_, position_, move, history_);
    }
    referee_.advanced(position_, played);
  }

  void playout(Random& random, Trace* trace) override {
    if constexpr (HasPlayout<R> || HasPlayoutWithHistory<R>) {
      while (!over() && may_swap()) play_one(random, trace);
      if (over()) return;
      const Outcome outcome =
          Call::playout(*rules_, position_, random, moves_left(), trace, history_);
      if (outcome != Outcome::Open) return referee_.finish(outcome);
    }
    play_random(random, no_limit, trace);
  }

  bool playouts([[maybe_unused]] Random& random, [[maybe_unused]] int count,
                [[maybe_unused]] Outcomes& tally) const override {
    if constexpr (HasPlayouts<R>) {
      Outcomes found{};
      if (over() || may_swap() ||
          !rules_->playouts(position_, random, moves_left(), count, found)) {
        return false;
      }
      if (referee_.misere())
        std::swap(found[index(Outcome::ZeroWins)], found[index(Outcome::OneWins)]);
      for (std::size_t i = 0; i < tally.size(); ++i) tally[i] += found[i];
      return true;
    }
    return false;
  }

  std::uint64_t perft(int depth, const std::stop_token& stop) const override {
    if (depth == 0) return 1;
    Perft walk{std::vector(depth, game().move_list()), history_, stop};
    return count_leaves(walk, position_, referee_, depth);
  }

  Key key() const override { return key_for(position_); }

  Key canonical_key() const override {
    Key least = key();
    [[maybe_unused]] const int count = game().traits().symmetries;
    if constexpr (HasSymmetries<R>) {
      for (int symmetry = 1; symmetry < count; ++symmetry) {
        least = std::min(least, key_for(rules_->transformed(position_, symmetry)));
      }
    } else if constexpr (HasImages<R>) {
      if (count == 1) return least;
      for (const Symmetry& symmetry :
           std::span(game().layout()->symmetries).subspan(1, count - 1)) {
        least = std::min(least, key_for(image_of(symmetry)));
      }
    }
    return least;
  }

  bool depends_on_history() const override {
    if (outcome() == Outcome::Capped) return true;
    if constexpr (Remembers<R>) return rules_->depends_on_history(position_, history_);
    return false;
  }

  float evaluate() const override {
    if constexpr (Evaluates<R>) {
      const float value = rules_->evaluate(position_);
      return referee_.misere() ? -value : value;
    }
    return 0;
  }

  bool noisy([[maybe_unused]] Move move) const override {
    if constexpr (MarksNoise<R>)
      return move != game().swap_move() && rules_->noisy(position_, move);
    return false;
  }

  Move urgent_move() const override {
    if constexpr (SeesThreats<R>) {
      if (!referee_.misere()) return rules_->urgent_move(position_, history_);
    }
    return no_move;
  }

  Move sensible_move([[maybe_unused]] Move last, Random& random) const override {
    if constexpr (HasSense<R>) {
      if (!referee_.misere() && !referee_.offers_swap()) {
        return rules_->sensible_move(position_, last == game().swap_move() ? no_move : last, random,
                                     history_);
      }
    }
    return random_move(random);
  }

  Advice advice([[maybe_unused]] Move move) const override {
    if constexpr (HasSense<R>) {
      if (!referee_.misere() && move != game().swap_move()) {
        return rules_->advice(position_, move, history_);
      }
    }
    return Advice::None;
  }

  bool network([[maybe_unused]] Colour colour, [[maybe_unused]] Network& network) const override {
    if constexpr (HasNetwork<R>) return rules_->network(position_, colour, network);
    return false;
  }

  bool race([[maybe_unused]] Race& race) const override {
    if constexpr (HasRace<R>) return rules_->race(position_, race);
    return false;
  }

  bool forget() override {
    if constexpr (CanForget<R>) return rules_->forget(position_, history_);
    return false;
  }

  void features(Features& features) const override {
    features.clear();
    if constexpr (HasFeatures<R>) {
      rules_->features(position_, features);
      features.held("to move", position_.to_move);
      for (const Colour colour : both_colours) {
        const bool unbeaten = position_.over() && position_.outcome != win_for(~colour);
        features.counter("won or drew", unbeaten, colour);
      }
      features.held("may swap", may_swap() ? Colour::One : Colour::Chance);
    }
  }

  std::unique_ptr<State> image([[maybe_unused]] const Symmetry& symmetry) const override {
    if constexpr (HasImages<R>) {
      auto image = std::make_unique<StateAdapter>(*this);
      image->position_ = image_of(symmetry);
      image->history_.clear();
      image->referee_.advanced(image->position_, 0);
      return image;
    }
    return nullptr;
  }

  std::string_view ending() const override {
    if constexpr (NamesEndings<R>) {
      if (is_win(outcome())) return rules_->ending(position_);
    }
    return State::ending();
  }

  Scene scene() const override { return rules_->scene(position_); }

 private:
  struct Perft {
    std::vector<MoveList> lists;
    History history;
    const std::stop_token& stop;
  };

  MoveList& spare() const { return spare_list(game().traits().max_branching); }

  static void note(Trace* trace, Colour colour, Move move) {
    if (trace != nullptr && colour != Colour::Chance) trace->add(colour, move);
  }

  void play_one(Random& random, Trace* trace) {
    const Move move = random_move(random);
    if (move != game().swap_move()) note(trace, to_move(), move);
    play(move);
  }

  void list_moves(const Position& position, const Referee& referee, const History& history,
                  MoveList& list) const {
    if (referee.status().over()) return list.clear();
    Call::moves(*rules_, position, list, history);
    if (referee.offers_swap()) list.add(game().swap_move());
  }

  void play_on(Position& position, Referee& referee, History& history, Move move) const {
    if (referee.offers_swap() && move == game().swap_move()) return referee.swap();
    Call::play(*rules_, position, move, history);
    referee.moved(position);
  }

  std::uint64_t count_leaves(Perft& walk, const Position& position, const Referee& referee,
                             int depth) const {
    if (referee.status().over()) return 0;
    MoveList& list = walk.lists[depth - 1];
    if (depth == 1) {
      return Call::count_moves(*rules_, position, list, walk.history) + int{referee.offers_swap()};
    }
    if (walk.stop.stop_requested()) return 0;

    list_moves(position, referee, walk.history, list);
    if constexpr (CountsReplies<R>) {
      if (depth == 2 && !referee.may_swap() && referee.moves_left() > 1) {
        if (const auto replies = rules_->count_replies(position, list)) return *replies;
      }
    }
    const std::size_t remembered = walk.history.size();
    std::uint64_t leaves = 0;
    for (const Move move : list) {
      Position child = position;
      Referee child_referee = referee;
      play_on(child, child_referee, walk.history, move);
      leaves += count_leaves(walk, child, child_referee, depth - 1);
      if constexpr (Remembers<R>) walk.history.resize(remembered);
    }
    return leaves;
  }

  PIERULE_INLINE Position image_of(const Symmetry& symmetry) const {
    Position image = position_;
    image.to_move = symmetry(image.to_move);
    if (symmetry.exchanges_colours) image.outcome = reversed(image.outcome);
    rules_->transform(image, symmetry);
    return image;
  }

  Key key_for(const Position& position) const {
    Key key = rules_->key(position);
    key.add_word(index(position.to_move) | static_cast<unsigned>(position.outcome) << 8 |
                 static_cast<unsigned>(may_swap()) << 16);
    return key;
  }

  const R* rules_;
  Position position_;
  History history_;
};

template <Rules R>
class GameAdapter final : public Game {
 public:
  GameAdapter(R rules, Options& options)
      : Game(options, rules.traits(), Evaluates<R>, MarksNoise<R>), rules_(std::move(rules)) {}

  std::unique_ptr<State> start() const override {
    History history;
    const typename R::State position = Uniform<R>::start(rules_, history);
    return std::make_unique<StateAdapter<R>>(*this, rules_, position, std::move(history));
  }

  const Layout* layout() const override {
    if constexpr (HasFeatures<R>) {
      // Not `call_once`, which hangs under some libraries if its function throws.
      if (!laid_out_.load(std::memory_order_acquire)) lay_out();
      return layout_.get();
    }
    return nullptr;
  }

  std::vector<std::string> goals() const override {
    if constexpr (NamesEndings<R>) return rules_.goals();
    return Game::goals();
  }

  std::string explain() const override {
    if constexpr (Explains<R>) return rules_.explain(conventions());
    return {};
  }

 private:
  std::string rules_move_name(Move move) const override { return rules_.move_name(move); }

  [[gnu::cold]] void lay_out() const {
    const std::scoped_lock lock(mutex_);
    if (layout_) return;
    auto layout = std::make_unique<Layout>(rules_.layout());
    Features names(&layout->fields);
    start()->features(names);
    for (Move move = 0; move < swap_move(); ++move) layout->moves.push_back(rules_.shape(move));
    layout->moves.push_back({"swap"});
    layout->complete();
    layout_ = std::move(layout);
    laid_out_.store(true, std::memory_order_release);
  }

  R rules_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> laid_out_ = false;
  mutable std::unique_ptr<const Layout> layout_;
};

}  // namespace detail

/// Puts rules behind the `Game` interface. `options` has yielded the rules' own options; this reads
/// those that every game has, and refuses what is left.
template <Rules R>
GamePtr make_game(R rules, Options& options) {
  static_assert(std::is_trivially_copyable_v<typename R::State>, "searchers copy states freely");
  return std::make_shared<detail::GameAdapter<R>>(std::move(rules), options);
}

}  // namespace pierule
