#include "tablebase/file/result_codec.hpp"

#include <bit>

#include "tablebase/file/earlier_rows.hpp"
#include "tablebase/file/range_coder.hpp"

namespace leaper::tb {
namespace {

// Each picture's contexts: those of cells, of rows, and of the picture as a whole.
constexpr unsigned kRowContexts = 4096;
constexpr unsigned kBlankContext = kRowContexts + 63;
constexpr unsigned kPictureContexts = kResultContexts / 2;

/// Seven rows of context, transposed so that each column's seven bits lie in one byte.
class Evidence {
 public:
  explicit Evidence(const std::array<Bitboard, 8>& rows) {
    std::array<Bitboard, 8> turned = rows;
    swap_bits<1>(turned, 0x5555555555555555);
    swap_bits<2>(turned, 0x3333333333333333);
    swap_bits<4>(turned, 0x0f0f0f0f0f0f0f0f);
    bytes_ = std::bit_cast<decltype(bytes_)>(turned);
  }

  unsigned at(int column) const { return bytes_[column % 8U * 8 + column / 8U]; }

 private:
  template <int Gap>
  static void swap_bits(std::array<Bitboard, 8>& rows, Bitboard mask) {
    for (int i = 0; i < 8; ++i) {
      if (i & Gap) continue;
      const Bitboard differ = (rows[i] >> Gap ^ rows[i | Gap]) & mask;
      rows[i | Gap] ^= differ;
      rows[i] ^= differ << Gap;
    }
  }

  std::array<std::uint8_t, kPlaneSide> bytes_;
};

/// Codes which cells of `open` are in `set`.
template <typename Coder>
class PictureCoder {
 public:
  /// `hints` stands in for one piece of evidence: the losses say where draws may lie.
  PictureCoder(Coder coder, unsigned first_context, const Plane* hints)
      : coder_(coder), first_context_(first_context), hints_(hints) {}

  Coder code(Bitboard rows, const Plane& open, Plane& set) {
    Bitboard any = 0;
    for (const Square row : squares_in(Coder::kDecodes ? 0 : rows)) any |= set[row];
    if (coder_.code(first_context_ + kBlankContext, any == 0)) return coder_;
    for (int row = std::countr_zero(rows); row < 64 - std::countl_zero(rows); ++row) {
      if ((rows >> row & 1) == 0) {
        seen_.rows[row] = seen_.rows[kEarlierRows[row].west];
        continue;
      }
      seen_.rows[row] = code_row(kEarlierRows[row], open.rows[row], set.rows[row]);
      set.rows[row] = seen_.rows[row] & open.rows[row];
    }
    return coder_;
  }

 private:
  /// Returns the row, with a guess in each cell that is not open.
  Bitboard code_row(const EarlierRows& earlier, Bitboard open, Bitboard actual) {
    const Bitboard west = seen_.rows[earlier.west];
    const Bitboard south_west = seen_.rows[earlier.south_west];
    const Bitboard south_east = seen_.rows[earlier.south_east];
    const Bitboard hint = hints_ ? hints_->rows[earlier.south] : west << 1;
    const std::array<Bitboard, 8> evidence = {
        south_east, south_east << 6, south_west, south_west << 8, west, west >> 7, hint, 0};

    // Where the nearest rows agree they are nearly always right, and one bit says so for them all.
    const Bitboard calm = open & ~((west ^ south_west) | (west ^ south_east));
    const unsigned context = 4 * std::bit_width(static_cast<unsigned>(std::popcount(calm))) +
                             (calm == open ? 2 : 0) + surprised_;
    const bool surprise = calm != 0 && coder_.code(first_context_ + kRowContexts + context,
                                                   ((actual ^ west) & calm) != 0);
    surprised_ = surprise ? 1 : 0;
    const Bitboard unknown = surprise ? open : open & ~calm;
    const Bitboard row = (hints_ ? south_west & open : south_west) & ~unknown;
    return unknown == 0 ? row : code_cells(Evidence(evidence), unknown, row, actual);
  }

  Bitboard code_cells(const Evidence& evidence, Bitboard unknown, Bitboard row, Bitboard actual) {
    Coder coder = coder_;  // A local copy stays in registers.
    const unsigned first_context = first_context_;
    for (const int column : BitRange<int>(unknown)) {
      // The three cells below this one, and the two to its left.
      const auto before = static_cast<unsigned>(row << 1 << (63 - column) >> 56);
      const unsigned context = evidence.at(column) | (before & 7) << 7 | (before >> 6) << 10;
      row |= Bitboard{coder.code(first_context + context, (actual >> column & 1) != 0)} << column;
    }
    coder_ = coder;
    return row;
  }

  Coder coder_;
  unsigned first_context_;
  const Plane* hints_;
  Plane seen_{};
  unsigned surprised_ = 0;
};

/// When decoding, the extent's rows of `results` must be blank.
template <typename Coder>
void code_results(Coder& coder, Layout::Extent extent, PlaneResults& results) {
  Plane open;
  for (const Square row : squares_in(extent.rows)) open[row] = extent.columns_in(row);
  coder = PictureCoder(coder, 0, nullptr).code(extent.rows, open, results.losses);

  Plane losses{};
  Plane draws;
  for (const Square row : squares_in(extent.rows)) {
    losses[row] = results.losses[row];
    open[row] &= ~losses[row];
    draws[row] = Coder::kDecodes ? 0 : open[row] & ~results.wins[row];
  }
  coder = PictureCoder(coder, kPictureContexts, &losses).code(extent.rows, open, draws);
  for (const Square row : squares_in(extent.rows)) results.wins[row] = open[row] & ~draws[row];
}

}  // namespace

void count_results(Layout::Extent extent, const PlaneResults& results, BitCounts& counts) {
  BitCounter counter(counts);
  PlaneResults copy = results;
  code_results(counter, extent, copy);
}

std::string encode_results(Layout::Extent extent, const PlaneResults& results, const Model& model) {
  std::string block;
  RangeEncoder encoder(model, block);
  PlaneResults copy = results;
  code_results(encoder, extent, copy);
  encoder.finish();
  return block;
}

void decode_results(Layout::Extent extent, std::string_view block, const Model& model,
                    PlaneResults& results) {
  results = {};
  decode_rows(extent, block, model, results);
}

void decode_rows(Layout::Extent extent, std::string_view block, const Model& model,
                 PlaneResults& results) {
  RangeDecoder decoder(model, block);
  code_results(decoder, extent, results);
}

}  // namespace leaper::tb
