#include "tablebase/file/distance_codec.hpp"

#include <algorithm>
#include <bit>

#include "tablebase/file/earlier_rows.hpp"
#include "tablebase/file/range_coder.hpp"

namespace leaper::tb {
namespace {

constexpr unsigned kRetryContexts = 512;
constexpr unsigned kMissContexts = 1024;
constexpr int kLongestMissBits = 10;

/// Forecasts are made in bytes, of plies / 2 plus a bias that keeps a poor one from wrapping round.
/// A distance too long for a byte is simply never forecast.
using Level = std::uint8_t;
constexpr int kBias = 16;

constexpr Level level(int value) { return static_cast<Level>(value); }
constexpr int moves_at(Level forecast) { return level(forecast - kBias); }

/// A row's levels, after a margin of zeros for looking back from its first cells.
struct LevelRow {
  static constexpr int kMargin = 16;

  Level& operator[](int column) { return levels[kMargin + column]; }
  Level operator[](int column) const { return levels[kMargin + column]; }

  std::array<Level, kMargin + kPlaneSide> levels{};
};

/// A plane with a guess in each cell that is not a loss.
struct LevelPlane {
  std::array<LevelRow, kPlaneSide> rows{};
  Plane known{};
};

using Forecasts = std::array<Level, 8>;

/// One bit for each forecast that is `value`.
inline unsigned agreeing(const Forecasts& forecasts, Level value) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  constexpr std::uint64_t kLowBits = kOnes * 0x7f;
  const std::uint64_t differ = std::bit_cast<std::uint64_t>(forecasts) ^ kOnes * value;
  const std::uint64_t same = ~(((differ & kLowBits) + kLowBits) | differ | kLowBits);
  return static_cast<unsigned>((same >> 7) * 0x0102040810204080 >> 56);
}

/// A row, and those that its forecasts draw on.
struct Surroundings {
  LevelRow row;
  LevelRow guess;
  const LevelRow& south_west;
  const LevelRow& south_east;
  const LevelRow& previous;  ///< In the plane before.

  /// Most take a cell of this row, and add the change from that cell to this in another row.
  Forecasts forecasts(int x) const {
    return {level(row[x - 1] + guess[x] - guess[x - 1]),
            level(row[x - 6] + south_east[x] - south_east[x - 6]),
            row[x - 8],
            south_east[x],
            level(row[x - 8] + south_west[x] - south_west[x - 8]),
            previous[x],
            row[x - 6],
            level(row[x - 7] + previous[x] - previous[x - 7])};
  }

  /// Which of the other forecasts agree with the first.
  Level support(int x) const {
    const Forecasts all = forecasts(x);
    Level bits = 0;
    for (int i = 1; i < 8; ++i) bits |= all[i] == all[0] ? level(1 << (i - 1)) : Level{0};
    return bits;
  }
};

constexpr Level median(Level a, Level b, Level c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

template <typename Coder>
class DistanceCoder {
 public:
  explicit DistanceCoder(Coder& coder) : coder_(coder) {}

  template <typename Planes>
  void code(Planes planes) {
    for (auto& plane : planes) {
      if (std::ranges::all_of(plane.losses.rows, [](Bitboard row) { return row == 0; })) continue;
      LevelPlane& now = levels_[coded_ % 2];
      // Rows outside a band matter only to a plane that follows.
      const Bitboard span = planes.size() == 1 ? plane.rows : kWholeBoard;
      for (int row = std::countr_zero(span); row < 64 - std::countl_zero(span); ++row) {
        if (plane.rows >> row & 1) {
          now.known.rows[row] = plane.losses.rows[row];
          code_row(row, &plane.values.codes[row * kPlaneSide]);
        } else {
          now.known.rows[row] = now.known.rows[kEarlierRows[row].west];
          now.rows[row] = now.rows[kEarlierRows[row].west];
        }
      }
      ++coded_;
    }
  }

 private:
  const LevelPlane& before() const { return levels_[(coded_ + 1) % 2]; }

  /// The middle one of three ways to complete a square of which three corners are known.
  LevelRow guess_row(int row) const {
    const EarlierRows& earlier = kEarlierRows[row];
    const auto& now = levels_[coded_ % 2].rows;
    const LevelRow& west = now[earlier.west];
    const LevelRow& south = now[earlier.south];
    const LevelRow& corner = now[earlier.south_west];
    const LevelRow& previous = before().rows[row];
    const LevelRow& previous_west = before().rows[earlier.west];
    const LevelRow& previous_south = before().rows[earlier.south];
    LevelRow guess;
    for (int x = 0; x < kPlaneSide; ++x) {
      guess[x] = median(level(west[x] + previous[x] - previous_west[x]),
                        level(south[x] + previous[x] - previous_south[x]),
                        level(west[x] + south[x] - corner[x]));
    }
    return guess;
  }

  template <typename Code>
  void code_row(int row, Code* codes) {
    const EarlierRows& earlier = kEarlierRows[row];
    LevelPlane& now = levels_[coded_ % 2];
    const Bitboard losses = now.known.rows[row];
    const LevelRow guess = guess_row(row);
    Surroundings near{guess, guess, now.rows[earlier.south_west], now.rows[earlier.south_east],
                      coded_ > 0 ? before().rows[row] : now.rows[earlier.west]};

    // How many of the three cells next to each are losses, in binary, rather than guesses.
    const Bitboard west = now.known.rows[earlier.west];
    const Bitboard south = now.known.rows[earlier.south];
    const Bitboard previous = before().known.rows[row];
    const Bitboard ones = west ^ south ^ previous;
    const Bitboard twos = (west & south) | (previous & (west | south));

    // An encoder knows the whole row, and so can weigh all its forecasts at once in vector code.
    std::array<Level, kPlaneSide> support;
    if (!Coder::kDecodes && losses != 0) {
      for (const int x : BitRange<int>(losses)) near.row[x] = level(codes[x] / 2 + kBias);
      for (int x = 0; x < kPlaneSide; ++x) support[x] = near.support(x);
    }

    Coder coder = coder_;  // A local copy stays in registers.
    for (const int x : BitRange<int>(losses)) {
      const auto context = static_cast<unsigned>((ones >> x & 1) << 7 | (twos >> x & 1) << 8) |
                           (Coder::kDecodes ? near.support(x) : support[x]);
      const int actual = Coder::kDecodes ? 0 : codes[x] / 2;
      int moves = moves_at(near.forecasts(x)[0]);
      if (coder.code(context, actual != moves))
        moves = code_retries(coder, near.forecasts(x), actual);
      if constexpr (Coder::kDecodes) {
        near.row[x] = level(moves + kBias);
        codes[x] = static_cast<ValueCode>(2 * moves + 1);
      }
    }
    coder_ = coder;
    now.rows[row] = near.row;
  }

  /// After the first forecast has failed.
  static int code_retries(Coder& coder, const Forecasts& forecasts, int actual) {
    unsigned untried = 0xff & ~agreeing(forecasts, forecasts[0]);
    unsigned retries = 0;
    for (; untried != 0; ++retries) {
      const Level forecast = forecasts[std::countr_zero(untried)];
      const unsigned support = agreeing(forecasts, forecast);
      const unsigned context = kRetryContexts + std::min(retries, 3U) * 128 + support / 2;
      if (!coder.code(context, actual != moves_at(forecast))) return moves_at(forecast);
      untried &= ~support;
    }
    const int first = moves_at(forecasts[0]);
    const int moves = first + code_miss(coder, std::min(retries, 3U), actual - first);
    if (moves < 0 || moves >= 1 << kLongestMissBits) throw Malformed("a distance is out of range");
    return moves;
  }

  /// A sign, a length in unary, and the digits after the leading one.
  static int code_miss(Coder& coder, unsigned retries, int actual) {
    unsigned contexts = kMissContexts + 64 * retries;
    const bool negative = coder.code(contexts, actual < 0);
    contexts += negative ? 32 : 0;
    const auto size = static_cast<unsigned>(std::abs(actual));
    int length = 1;
    while (length < kLongestMissBits && coder.code(contexts + length, size >> length != 0))
      ++length;
    int decoded = 1;
    for (int digit = length - 2; digit >= 0; --digit) {
      const unsigned context = contexts + 8 + 2 * length + (decoded == 1 ? 1 : 0);
      decoded = 2 * decoded + (coder.code(context, (size >> digit & 1) != 0) ? 1 : 0);
    }
    return negative ? -decoded : decoded;
  }

  Coder& coder_;
  std::array<LevelPlane, 2> levels_;
  int coded_ = 0;  ///< Planes so far, without those that have no loss.
};

}  // namespace

void count_distances(std::span<const LossPlane> planes, BitCounts& counts) {
  BitCounter counter(counts);
  DistanceCoder(counter).code(planes);
}

std::string encode_distances(std::span<const LossPlane> planes, const Model& model) {
  std::string block;
  RangeEncoder encoder(model, block);
  DistanceCoder(encoder).code(planes);
  encoder.finish();
  return block;
}

void decode_distances(std::span<LossPlane> planes, std::string_view block, const Model& model) {
  RangeDecoder decoder(model, block);
  DistanceCoder(decoder).code(planes);
}

}  // namespace leaper::tb
