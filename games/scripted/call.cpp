#include "pierule/games/scripted/call.hpp"

#include <algorithm>

#include "pierule/core/board.hpp"

namespace pierule::scripted {
namespace {

template <int W>
class SpreaderOf final : public Spreader {
 public:
  SpreaderOf(const Grid& grid, Adjacency touch) : board_(grid), touch_(touch) {}

  void apply(int operation, Plane& cells, const Plane& within) const override {
    const Bitboard<W> set = narrowed<W>(cells) & board_.cells();
    if (operation == Flood) {
      cells = widened(board_.flood(set, narrowed<W>(within) & board_.cells(), touch_));
    } else if (operation == Around) {
      cells = widened(board_.neighbours(set, touch_));
    } else {
      cells = widened(board_.shift(set, static_cast<Direction>(operation)));
    }
  }

 private:
  Board<W> board_;
  Adjacency touch_;
};

}  // namespace

std::unique_ptr<const Spreader> Spreader::on(const Grid& grid, Adjacency touch) {
  return with_width<1, 2, 4, max_words>(grid.span(), [&]<int W>() {
    return std::unique_ptr<const Spreader>(std::make_unique<SpreaderOf<W>>(grid, touch));
  });
}

Call& Call::of_this_thread() {
  thread_local const auto call = std::make_unique<Call>();
  return *call;
}

std::int32_t may_go_on(std::int32_t place, std::int32_t rounds) noexcept {
  using namespace std::chrono_literals;
  constexpr std::int64_t most_rounds = 20'000'000;
  constexpr std::ptrdiff_t deepest = 400'000;  // Bytes. No thread's stack is under 512 KiB.
  Call& call = Call::of_this_thread();
  const auto now = std::chrono::steady_clock::now();
  if (call.rounds == 0) call.spent = {};
  // A long gap may be a process that was paused.
  if (call.rounds > 0) call.spent += std::min<decltype(call.spent)>(now - call.last_heard, 250ms);
  call.last_heard = now;
  call.rounds += rounds;
  const std::ptrdiff_t depth = call.stack - static_cast<const char*>(__builtin_frame_address(0));
  if (call.rounds < most_rounds && call.spent < 2s && depth < deepest) return 1;
  if (call.stopped_at == 0) call.stopped_at = place;
  return 0;
}

void spread(const Call* call, std::int32_t operation, Plane* cells, const Plane* within) noexcept {
  call->spreader->apply(operation, *cells, *within);
}

}  // namespace pierule::scripted
