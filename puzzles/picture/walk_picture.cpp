#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "puzzles/picture/page.hpp"
#include "puzzles/picture/picture.hpp"

namespace leaper::puzzles {
namespace {

/// Past this, lines would only blot each other out, and the squares are coloured instead.
constexpr std::int64_t kMostLines = 20'000;
constexpr double kMostLinePixels = 1e6;

constexpr double kLargestSquare = 100;  // In pixels.
constexpr std::int64_t kLineColours = 256;

constexpr Colour kTrapColour = rgb(0xff3d6e);

/// The box of squares that is shown, and how large they come out.
class View {
 public:
  View(const Walk& walk, const WalkResult& result)
      : y_is_down_(is_quadrant(walk.numbering)), low_(result.low), high_(result.high) {
    const std::int64_t span = std::max(columns(), rows());
    scale_ = std::min(kLargestSquare, kPlotSide / static_cast<double>(span));
  }

  std::int64_t columns() const { return high_.x - low_.x + 1; }
  std::int64_t rows() const { return high_.y - low_.y + 1; }
  double scale() const { return scale_; }
  int pixels(std::int64_t squares) const {
    return std::clamp(static_cast<int>(std::ceil(static_cast<double>(squares) * scale_)), 1,
                      kPlotSide);
  }

  /// The middle of a square, in squares from the top left.
  Spot within(Point point) const {
    return {static_cast<double>(point.x - low_.x) + 0.5,
            static_cast<double>(y_is_down_ ? point.y - low_.y : high_.y - point.y) + 0.5};
  }

  Spot on(Box plot, Point point) const {
    const auto [x, y] = within(point);
    return {plot.x + x * scale_, plot.y + y * scale_};
  }

 private:
  bool y_is_down_;
  Point low_;
  Point high_;
  double scale_ = 1;
};

/// Runs the walk again, and passes its path to `draw`.
void replay(Walk walk, const WalkResult& result, const Control& control, const PathSink& draw) {
  walk.move_limit = result.moves;
  run_walk(walk, control, draw);
}

double line_width(const View& view) { return std::clamp(view.scale() / 8, 1.4, 5.0); }

void draw_lines(Page& page, const View& view, std::span<const Spot> path) {
  const std::int64_t moves = std::ssize(path) - 1;
  const std::int64_t runs = std::min(moves, kLineColours);
  for (std::int64_t run = 0; run < runs; ++run) {
    const std::int64_t first = moves * run / runs;
    const std::int64_t last = moves * (run + 1) / runs;
    const double share = (static_cast<double>(run) + 0.5) / static_cast<double>(runs);
    page.canvas().line(path.subspan(first, last - first + 1), line_width(view),
                       path_gradient(share));
  }
}

/// Colours each square, or each pixel if that is larger, by the mean time of the visits to it.
class Shading {
 public:
  Shading(const View& view, Box plot)
      : view_(view),
        image_(static_cast<int>(std::min<std::int64_t>(view.columns(), plot.width)),
               static_cast<int>(std::min<std::int64_t>(view.rows(), plot.height))),
        cells_(image_.pixels.size()) {}

  void add(std::int64_t move, std::span<const Point> points) {
    const double across = image_.width / static_cast<double>(view_.columns());
    const double down = image_.height / static_cast<double>(view_.rows());
    for (const Point point : points) {
      const auto [x, y] = view_.within(point);
      Cell& cell = cells_[static_cast<int>(y * down) * image_.width + static_cast<int>(x * across)];
      cell.move_total += static_cast<double>(move++);
      cell.visits += 1;
    }
  }

  const Bitmap& finish(std::int64_t moves) {
    std::ranges::transform(cells_, image_.pixels.begin(), [&](const Cell& cell) {
      if (cell.visits == 0) return kPaper;
      const double share = cell.move_total / cell.visits / static_cast<double>(moves);
      return path_gradient(std::round(share * (kScaleColours - 1)) / (kScaleColours - 1));
    });
    return image_;
  }

 private:
  struct Cell {
    double move_total = 0;
    double visits = 0;
  };

  View view_;
  Bitmap image_;
  std::vector<Cell> cells_;
};

void draw_path(Page& page, const View& view, const Walk& walk, const WalkResult& result,
               const Control& control) {
  const double line_pixels =
      static_cast<double>(result.moves * walk.piece.long_leg()) * view.scale();
  if (result.moves <= kMostLines && line_pixels <= kMostLinePixels) {
    std::vector<Spot> path;
    replay(walk, result, control, [&](std::int64_t, std::span<const Point> points) {
      for (const Point point : points) path.push_back(view.on(page.plot(), point));
    });
    draw_lines(page, view, path);
  } else {
    Shading shading(view, page.plot());
    replay(walk, result, control, std::bind_front(&Shading::add, &shading));
    page.canvas().paste(shading.finish(result.moves), page.plot());
  }
}

/// A disc with a dark rim, which sets it off from any colour of the path.
void mark(Canvas& canvas, Spot spot, double radius, Colour colour) {
  canvas.disc(spot, radius + 2, kPaper);
  canvas.disc(spot, radius, colour);
}

void mark_hollow(Canvas& canvas, Spot spot, double radius, Colour colour) {
  mark(canvas, spot, radius, colour);
  canvas.disc(spot, radius * 0.55, kPaper);
}

void draw_markers(Page& page, const View& view, const Walk& walk, const WalkResult& result) {
  constexpr double kKeyRadius = 7;
  Canvas& canvas = page.canvas();
  const double radius = std::clamp(view.scale() / 2, 6.0, 14.0);
  const auto at = [&](Point point) { return view.on(page.plot(), point); };

  for (const Point blocker : result.blockers) {
    mark_hollow(canvas, at(blocker), radius * 0.8, kTrapColour);
  }
  mark(canvas, at(point_of(walk.numbering, walk.start)), radius, kInk);
  mark(canvas, page.add_to_key("start"), kKeyRadius, kInk);

  const Colour end_colour = result.trapped ? kTrapColour : path_gradient(1);
  mark(canvas, at(result.last), radius, end_colour);
  mark(canvas, page.add_to_key(result.trapped ? "trap" : "end"), kKeyRadius, end_colour);
  if (result.trapped) mark_hollow(canvas, page.add_to_key("blockers"), kKeyRadius, kTrapColour);
}

std::string describe(const Walk& walk, const WalkResult& result) {
  return fmt::format("{} from square {} to square {}{}", count_of(result.moves, "move"),
                     with_commas(walk.start), with_commas(number_at(walk.numbering, result.last)),
                     walk.visits > 1 ? fmt::format(", {} visits a square", walk.visits) : "");
}

}  // namespace

std::string draw_walk(const Walk& walk, const WalkResult& result, PictureFormat format,
                      const Control& control) {
  const View view(walk, result);
  const std::string title =
      fmt::format("the {} {} on the {} board", result.trapped ? "trapped" : "free",
                  walk.piece.name(), name_of(walk.numbering));
  Page page(format, view.pixels(view.columns()), view.pixels(view.rows()), title,
            describe(walk, result));
  draw_path(page, view, walk, result, control);
  draw_markers(page, view, walk, result);
  page.draw_scale(path_gradient,
                  {"move 0", with_commas(result.moves / 2), with_commas(result.moves)});
  return page.canvas().encode();
}

}  // namespace leaper::puzzles
