#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/picture/bitmap.hpp"

namespace leaper::puzzles {

/// In pixels from the top left.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  double size = 16;  ///< The font's em, in pixels.
  Colour colour = kInk;
  Align align = Align::left;
};

/// What pictures are drawn on, whatever their format. It starts filled with kPaper.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void fill(Box box, Colour colour) = 0;
  virtual void disc(Spot centre, double radius, Colour colour) = 0;

  /// With round ends and corners.
  virtual void line(std::span<const Spot> spots, double width, Colour colour) = 0;

  /// Stretched over the box, without smoothing.
  virtual void paste(const Bitmap& bitmap, Box box) = 0;

  /// `spot` is on the baseline. A PNG has only the characters of stroke_font.hpp.
  virtual void text(Spot spot, std::string_view words, TextStyle style) = 0;

  /// The bytes of the file.
  virtual std::string encode() const = 0;
};

std::unique_ptr<Canvas> make_png_canvas(int width, int height);
std::unique_ptr<Canvas> make_svg_canvas(int width, int height, std::string_view title);

}  // namespace leaper::puzzles
