#include "tablebase/generate/compress.hpp"

#include <algorithm>

#include "engine/system/parallel.hpp"
#include "tablebase/file/distance_codec.hpp"
#include "tablebase/file/format.hpp"
#include "tablebase/file/result_codec.hpp"

namespace leaper::tb {
namespace {

/// Shares no factor with the planes in a page, so that the sample takes in every square.
PlaneIndex training_stride(PlaneIndex pages) {
  if (pages == 1) return 1;
  return pages < 100 ? 3 : 23;
}

/// What a section is made from.
struct Source {
  const Layout& layout;
  Color mover;
  std::array<WinSets, 2> by_winner;
  const Attractor* distances = nullptr;  ///< Null for a section of results.
};

/// One side's results or distances, read a plane at a time.
class SectionCoder {
 public:
  explicit SectionCoder(const Source& source) : source_(source) {}

  /// Looks at a sample of the planes, since counting them all would double the time.
  Model train() {
    const PlaneIndex stride = training_stride(pages_per_section(source_.layout));
    BitCounts counts(has_distances() ? kDistanceContexts : kResultContexts);
    for (PlaneIndex plane = 0; plane < source_.layout.plane_count(); plane += stride) {
      for_each_band(plane, [&](int /*band*/, Layout::Extent extent) {
        if (has_distances()) {
          count_distances({&losses_, 1}, counts);
        } else {
          count_results(extent, results_, counts);
        }
      });
    }
    return train_model(counts);
  }

  std::string encode_page(PlaneIndex page, const Model& model) {
    std::vector<std::string> blocks(kBandsPerPage);
    const PlaneIndex first = page * kPlanesPerPage;
    const PlaneIndex count = std::min(kPlanesPerPage, source_.layout.plane_count() - first);
    for (PlaneIndex i = 0; i < count; ++i) {
      for_each_band(first + i, [&](int band, Layout::Extent extent) {
        blocks[i * kBandsPerPlane + band] = has_distances()
                                                ? encode_distances({&losses_, 1}, model)
                                                : encode_results(extent, results_, model);
      });
    }
    return join_blocks(blocks);
  }

 private:
  bool has_distances() const { return source_.distances != nullptr; }

  /// Loads the plane, if it has any position.
  template <typename Visit>
  void for_each_band(PlaneIndex plane, Visit visit) {
    const Layout::Extent extent = source_.layout.extent(plane);
    if (extent.rows == 0) return;
    read_results(source_.layout, source_.by_winner, source_.mover, plane, results_);
    if (has_distances()) {
      losses_.losses = results_.losses;
      source_.distances->read(source_.mover, plane, results_, losses_.values);
    }
    for (int band = 0; band < kBandsPerPlane; ++band) {
      losses_.rows = extent.rows & rows_of_band(band);
      visit(band, Layout::Extent{losses_.rows, extent.columns});
    }
  }

  const Source& source_;
  PlaneResults results_;
  LossPlane losses_;
};

Section compress_section(const Source& source, int threads, const std::stop_token& stop) {
  Section section{SectionCoder(source).train(),
                  std::vector<std::string>(pages_per_section(source.layout))};
  parallel_for(threads, section.pages.size(), [&](std::size_t page) {
    if (stop.stop_requested()) throw Interrupted();
    section.pages[page] =
        SectionCoder(source).encode_page(static_cast<PlaneIndex>(page), section.model);
    section.pages[page].shrink_to_fit();
  });
  return section;
}

}  // namespace

Section compress_distances(const Layout& layout, const Attractor& attractor, int threads,
                           const std::stop_token& stop) {
  Source source{layout, ~attractor.winner(), {}, &attractor};
  source.by_winner[index_of(attractor.winner())] = attractor.sets();
  return compress_section(source, threads, stop);
}

std::vector<std::string> finish_file(const Rules& rules, const TableSpec& table,
                                     const Summary& summary,
                                     const std::array<WinSets, 2>& by_winner,
                                     std::array<Section, 2> distances, int threads,
                                     const std::stop_token& stop) {
  Header header{rules.switches(), table.material, table.signature, summary, {}, {}, kFormatVersion};
  std::vector<std::string> pieces(1);
  for (const Content content : kContents) {
    for (const Color mover : kColors) {
      Section section = content == Content::results
                            ? compress_section({table.layout, mover, by_winner}, threads, stop)
                            : std::move(distances[index_of(mover)]);
      header.models[section_of(content, mover)] = std::move(section.model);
      for (std::string& page : section.pages) {
        header.pages.push_back({page.size(), page_checksum(page)});
        pieces.push_back(std::move(page));
      }
    }
  }
  pieces.front() = write_head(header);
  return pieces;
}

std::vector<std::string> compress(const Rules& rules, const TableSpec& table,
                                  const Solution& solution, int threads,
                                  const std::stop_token& stop) {
  const Attractor& white = solution.attractor(Color::white);
  const Attractor& black = solution.attractor(Color::black);
  return finish_file(rules, table, solution.summary(), {white.sets(), black.sets()},
                     {compress_distances(table.layout, black, threads, stop),
                      compress_distances(table.layout, white, threads, stop)},
                     threads, stop);
}

}  // namespace leaper::tb
