#include "pierule/games/chess/fen.hpp"

#include <algorithm>
#include <charconv>

#include "pierule/core/error.hpp"
#include "pierule/core/text.hpp"

namespace pierule::chess {
namespace {

[[noreturn]] void refuse(const std::string& cause) { throw SpecError(cause); }

std::string name_of(Colour colour) { return colour == Colour::Zero ? "White" : "Black"; }

void read_rank(Position& position, int row, std::string_view text) {
  constexpr std::string_view symbols = "PNBRQKpnbrqk";
  const std::string which = "rank " + std::to_string(row + 1) + " (" + quote(text) + ")";
  int column = 0;
  bool after_digit = false;
  for (const char symbol : text) {
    const bool digit = symbol >= '1' && symbol <= '8';
    const std::size_t piece = symbols.find(symbol);
    if (!digit && piece == std::string_view::npos)
      refuse(which + " may hold only the letters " + std::string(symbols) + " and digits 1 to 8");
    if (digit && after_digit) refuse(which + " has two digits in a row");
    after_digit = digit;
    column += digit ? symbol - '0' : 1;
    if (column > 8) refuse(which + " has more than 8 squares");
    if (digit) continue;
    const Cell cell = 8 * row + column - 1;
    position.pieces[both_colours[piece / 6]] |= bit(cell);
    position.mark(cell, static_cast<Kind>(piece % 6));
  }
  if (column < 8) refuse(which + " has fewer than 8 squares");
}

void read_board(Position& position, std::string_view text) {
  const std::vector<std::string> ranks = split(text, "/");
  if (ranks.size() != 8 || std::ranges::count(text, '/') != 7)
    refuse("the board must be 8 ranks with one '/' between each two");
  for (int row = 7; row >= 0; --row) read_rank(position, row, ranks[7 - row]);

  const Squares others = position.pawns | position.knights | position.diagonal | position.straight;
  for (const Colour colour : both_colours) {
    const Squares kings = position.pieces[colour] & ~others;
    if (kings == 0) refuse(name_of(colour) + " has no king");
    if (several(kings)) refuse(name_of(colour) + " has more than one king");
    position.king[colour] = static_cast<std::uint8_t>(lowest(kings));
  }
}

void check_material(const Position& position, Colour colour) {
  constexpr Squares light = 0x55AA55AA55AA55AA;
  const auto beyond = [&](int usual, Kind kind, Squares where = every_square) {
    return std::max(0, std::popcount(position.all(kind) & position.pieces[colour] & where) - usual);
  };
  if (beyond(0, Kind::Pawn, last_ranks) > 0) refuse(name_of(colour) + " has a pawn on rank 1 or 8");
  if (beyond(8, Kind::Pawn) > 0) refuse(name_of(colour) + " has more than 8 pawns");
  const int promoted = beyond(1, Kind::Queen) + beyond(2, Kind::Rook) + beyond(2, Kind::Knight) +
                       beyond(1, Kind::Bishop, light) + beyond(1, Kind::Bishop, ~light);
  if (promoted + beyond(0, Kind::Pawn) > 8)
    refuse(name_of(colour) + " has more promoted pieces than missing pawns");
}

void read_castling(Position& position, std::string_view text) {
  constexpr std::string_view symbols = "KQkq";
  constexpr std::array corners{7, 0, 63, 56};
  if (text == "-") return;
  for (const char symbol : text) {
    const std::size_t right = symbols.find(symbol);
    if (right == std::string_view::npos || std::ranges::count(text, symbol) > 1)
      refuse("the castling rights must be '-' or some of KQkq, once each, not " + quote(text));
    const Colour colour = both_colours[right / 2];
    if (position.king[colour] == (colour == Colour::Zero ? 4 : 60))
      position.castling |= bit(corners[right]) & position.all(Kind::Rook) & position.pieces[colour];
  }
}

void read_en_passant(Position& position, std::string_view text, int clock) {
  if (text == "-") return;
  const Colour mover = position.to_move;
  const char digit = mover == Colour::Zero ? '6' : '3';
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] != digit) {
    refuse("with " + name_of(mover) + " to move, the en passant square must be '-' or on rank " +
           digit + ", not " + quote(text));
  }
  const Cell passed = 8 * (digit - '1') + text[0] - 'a';
  const Squares pawn = bit(passed - forward(mover));
  const Squares origin = bit(passed + forward(mover));
  if ((pawn & position.pawns & position.pieces[~mover]) == 0 ||
      ((bit(passed) | origin) & position.occupied()) != 0)
    refuse("no pawn can just have passed the en passant square " + quote(text));
  if (clock != 0) refuse("the halfmove clock must be 0 when there is an en passant square");
  position.passed = bit(passed);
  position.settle_en_passant();
}

void check_checks(const Position& position) {
  const Colour mover = position.to_move;
  if ((sight(position.king[mover]).king & bit(position.king[~mover])) != 0)
    refuse("the kings touch");
  if (position.in_check(~mover)) refuse(name_of(~mover) + " is in check but is not to move");
}

int read_number(const std::string& what, std::string_view text) {
  constexpr int most = 1'000'000;
  int value = 0;
  const char* const first = text.data();
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  if (error != std::errc{} || end != first + text.size() || *first == '-' || value > most) {
    refuse(what + " must be a whole number from 0 to " + std::to_string(most) + ", not " +
           quote(text));
  }
  return value;
}

}  // namespace

Fen Fen::parse(std::string_view text) {
  std::vector<std::string> fields = split(text, "_ \t\r\n");
  if (fields.size() < 4 || fields.size() > 6) {
    refuse(
        "it needs 6 fields (board, colour, castling, en passant, halfmove clock, move number), "
        "or the first 4 or 5, not " +
        std::to_string(fields.size()));
  }
  fields.resize(6, "0");
  Position position;
  read_board(position, fields[0]);
  for (const Colour colour : both_colours) check_material(position, colour);
  if (fields[1] != "w" && fields[1] != "b")
    refuse("the colour to move must be 'w' or 'b', not " + quote(fields[1]));
  position.to_move = fields[1] == "w" ? Colour::Zero : Colour::One;
  position.survey();
  check_checks(position);
  read_castling(position, fields[2]);
  const int clock = read_number("the halfmove clock", fields[4]);
  if (read_number("the move number", fields[5]) == 0) fields[5].back() = '1';
  read_en_passant(position, fields[3], clock);
  return {position, clock, join(fields, "_")};
}

}  // namespace pierule::chess
