#include "tablebase/proof/certificate/certificate.hpp"

#include "engine/system/file_format.hpp"
#include "tablebase/index/material.hpp"

namespace leaper::proof {
namespace {

constexpr FileFormat kCertificateFormat{"LEAPPROF", 1, "a Leaper certificate"};

void put_square(std::string& out, Square square) { put_fixed(out, index_of(square), 1); }

/// A step names only the pieces that the root has.
Strategy take_strategy(ByteReader& in, const Position& root) {
  Strategy strategy(in.varint(in.size() / (root.piece_count() + 2)));
  for (Step& step : strategy) {
    step.squares.fill(Square::none);
    for (const Piece piece : tb::Material::of(root).pieces()) {
      step.squares[index_of(piece)] = take_square(in, Square::none);
    }
    step.from = take_square(in, kSquares.back());
    step.to = take_square(in, kSquares.back());
  }
  return strategy;
}

}  // namespace

Squares squares_of(const Position& position) {
  Squares squares{};
  for (int i = 0; i < kPieceCount; ++i) squares[i] = position.square_of(static_cast<Piece>(i));
  return squares;
}

Position position_of(const Squares& squares, Color mover) {
  Position position;
  for (int i = 0; i < kPieceCount; ++i) {
    const auto piece = static_cast<Piece>(i);
    if (squares[i] == Square::none) continue;
    if (!contains(habitat_of(piece) & ~position.occupied(), squares[i])) {
      throw Malformed("a position is impossible");
    }
    position.put(piece, squares[i]);
  }
  if (position.occupied() == 0 || (position.occupied() & kDens) == kDens) {
    throw Malformed("a position is impossible");
  }
  position.set_side_to_move(mover);
  return position;
}

std::string encode(const Certificate& certificate) {
  std::string body;
  put_varint(body, certificate.switches.to_ullong());
  for (const Square square : squares_of(certificate.root)) put_square(body, square);
  put_varint(body, index_of(certificate.root.side_to_move()));
  put_varint(body, index_of(certificate.value) + 1);
  put_varint(body, certificate.table_pieces);
  for (const Strategy& strategy : certificate.strategies) {
    put_varint(body, strategy.size());
    for (const Step& step : strategy) {
      for (const Piece piece : tb::Material::of(certificate.root).pieces()) {
        put_square(body, step.squares[index_of(piece)]);
      }
      put_square(body, step.from);
      put_square(body, step.to);
    }
  }
  for (const Color side : kColors) {
    if (const std::optional<Region>& region = certificate.regions[index_of(side)]) {
      put_varint(body, index_of(side));
      put_region(body, *region);
    }
  }
  return kCertificateFormat.sealed(body);
}

Certificate decode(std::string_view file) {
  ByteReader in = kCertificateFormat.opened(file);
  Certificate certificate;
  certificate.switches = in.varint(SwitchValues().set().to_ullong());
  Squares root{};
  for (Square& square : root) square = take_square(in, Square::none);
  certificate.root = position_of(root, kColors[in.varint(1)]);
  certificate.value = static_cast<Wdl>(static_cast<int>(in.varint(2)) - 1);
  certificate.table_pieces = static_cast<int>(in.varint(kPieceCount));
  for (Strategy& strategy : certificate.strategies) strategy = take_strategy(in, certificate.root);
  while (!in.at_end()) {
    std::optional<Region>& region = certificate.regions[in.varint(1)];
    if (region) throw Malformed("a side has two regions");
    region = take_region(in);
  }
  return certificate;
}

Certificate read_certificate(const std::filesystem::path& path) {
  try {
    return decode(kCertificateFormat.read(path));
  } catch (const Malformed& fault) {
    refuse_file(path, fault);
  }
}

std::string_view to_word(Wdl value) {
  constexpr std::array<std::string_view, 3> kWords = {"loss", "draw", "win"};
  return kWords[index_of(value) + 1];
}

}  // namespace leaper::proof
