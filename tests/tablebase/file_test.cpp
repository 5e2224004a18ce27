#include <sys/stat.h>

#include "tablebase/file/range_coder.hpp"
#include "tablebase/file/result_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/tablebase/tables.hpp"

namespace leaper::tb {
namespace {

using testing::containing;
using testing::read_file;
using testing::TemporaryDirectory;
using testing::write_file;

constexpr std::string_view kSampleName = "RvCE-b8005bd8b63a.ltb";

std::filesystem::path sample_folder() { return "tests/tablebase/samples"; }

std::string problem_with(const std::filesystem::path& file) {
  const std::optional<FileProblem> problem = check_file(file);
  return problem ? to_string(*problem) : "none";
}

/// Every bit is set with a chance of one in 2 to the `sparseness`.
Plane random_cells(Layout::Extent extent, int sparseness, std::mt19937_64& random) {
  Plane plane{};
  for (const Square row : squares_in(extent.rows)) {
    plane[row] = extent.columns_in(row);
    for (int i = 0; i < sparseness; ++i) plane[row] &= random();
  }
  return plane;
}

Layout::Extent random_extent(std::mt19937_64& random) {
  const auto most_squares = [&] {
    const Bitboard half = random();
    return (half | random()) & kWholeBoard;
  };
  return {most_squares(), most_squares()};
}

TEST_CASE("the range coder returns any bits under any model") {
  std::mt19937_64 random(2);
  const Model model = {1, 65535, 32768, 300, 65000};
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::pair<unsigned, bool>> bits(random() % 200);
    for (auto& [context, bit] : bits) {
      context = static_cast<unsigned>(random() % model.size());
      bit = round % 2 == 0 ? random() % 65536 >= model[context] : random() % 8 != 0;
    }
    std::string bytes;
    RangeEncoder encoder(model, bytes);
    for (const auto& [context, bit] : bits) encoder.code(context, bit);
    encoder.finish();
    RangeDecoder decoder(model, bytes);
    REQUIRE(std::ranges::all_of(bits,
                                [&](auto b) { return decoder.code(b.first, false) == b.second; }));
  }
}

TEST_CASE("a model is stored exactly") {
  std::mt19937_64 random(3);
  BitCounts counts(5000);
  for (auto& count : counts) {
    if (random() % 2 == 0)
      count = {random() >> (30 + random() % 34), random() >> (30 + random() % 34)};
  }
  const Model model = train_model(counts);
  std::string bytes;
  put_model(bytes, model);
  ByteReader reader(bytes);
  CHECK(take_model(reader, model.size()) == model);
  CHECK(reader.at_end());
}

TEST_CASE("any results come back from their block") {
  std::mt19937_64 random(4);
  for (int round = 0; round < 100; ++round) {
    const Layout::Extent extent = random_extent(random);
    PlaneResults results{random_cells(extent, round % 3, random),
                         random_cells(extent, round % 17, random)};
    for (int row = 0; row < kPlaneSide; ++row) results.wins.rows[row] &= ~results.losses.rows[row];
    BitCounts counts(kResultContexts);
    count_results(extent, results, counts);
    const Model model = train_model(counts);

    PlaneResults decoded;
    decode_results(extent, encode_results(extent, results, model), model, decoded);
    REQUIRE(decoded.wins.rows == results.wins.rows);
    REQUIRE(decoded.losses.rows == results.losses.rows);
  }
}

TEST_CASE("distances of up to 2,046 plies come back from their block") {
  std::mt19937_64 random(5);
  for (const unsigned most_moves : {1, 3, 130, 300, 1024}) {
    std::vector<LossPlane> planes(4);
    for (LossPlane& plane : planes) {
      const Layout::Extent extent = random_extent(random);
      plane.rows = extent.rows;
      plane.losses = random_cells(extent, static_cast<int>(random() % 3), random);
    }
    std::vector<LossPlane> decoded = planes;
    for (LossPlane& plane : planes) {
      for (int cell = 0; cell < kPlaneCells; ++cell) {
        if ((plane.losses.rows[cell / kPlaneSide] >> cell % kPlaneSide & 1) == 0) continue;
        plane.values.codes[cell] = static_cast<ValueCode>(2 * (random() % most_moves) + 1);
      }
    }
    BitCounts counts(kDistanceContexts);
    count_distances(planes, counts);
    const Model model = train_model(counts);

    decode_distances(decoded, encode_distances(planes, model), model);
    for (std::size_t i = 0; i < planes.size(); ++i) {
      REQUIRE((decoded[i].values.codes == planes[i].values.codes));
    }
  }
}

TEST_CASE("each format's sample still gives its values") {
  const unsigned version = GENERATE(1, 2);
  const std::filesystem::path folder =
      version == 1 ? sample_folder() : sample_folder() / "version2";
  const Collection collection(Rules(), 3, folder);
  const Material material = parse_material("RvCE");
  const LoadedTable sample(collection, collection.catalog().table(material), 1);
  const TableFile file(folder / kSampleName);
  CHECK(file.header().version == version);
  CHECK(file.header().switches == Rules().switches());
  std::mt19937_64 random(6);
  int wrong = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Position position = testing::random_placement(material, random);
    wrong += sample.value_of(position) != collection.value_of(position) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a table is written to the byte as the published checksums have it") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = testing::make_table(Rules(), "RvCE", folder.path());
  CHECK(file.filename() == kSampleName);
  CHECK((read_file(file) == read_file(sample_folder() / "version2" / kSampleName)));
}

TEST_CASE("a bad file is named with the cause") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = folder / kSampleName;
  const std::string good = read_file(sample_folder() / kSampleName);
  const auto problem_when = [&](const std::string& bytes) {
    write_file(file, bytes);
    return problem_with(file);
  };

  CHECK_THAT(problem_with(file), containing(file.string() + ": missing"));
  CHECK(problem_when(good) == "none");
  for (const std::size_t size : {0, 5, 31, 32, 100, 8755}) {
    CHECK_THAT(problem_when(good.substr(0, size)), containing(": truncated"));
  }
  CHECK_THAT(problem_when(good + "x"), containing(": damaged"));
  CHECK_THAT(problem_when("<html>Not found</html>"), containing(": foreign"));
  CHECK_THAT(problem_when("LEAPERTB\3" + good.substr(9)), containing(": newer: format version 3"));

  write_file(folder / "RvCE-0123456789ab.ltb", good);
  CHECK_THAT(problem_with(folder / "RvCE-0123456789ab.ltb"),
             containing("foreign: it holds another table, " + std::string(kSampleName)));
  std::filesystem::remove(file);
  REQUIRE(mkfifo(file.c_str(), 0600) == 0);
  CHECK_THAT(problem_with(file), containing("foreign: not a regular file"));
}

TEST_CASE("no changed byte goes unnoticed") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = folder / kSampleName;
  const std::string good = read_file(sample_folder() / kSampleName);
  for (std::size_t offset = 0; offset < good.size(); offset += offset < 64 ? 1 : 61) {
    write_file(file, good);
    testing::flip_byte(file, offset);
    CAPTURE(offset);
    REQUIRE(check_file(file));
  }
}

TEST_CASE("nonsense under a correct checksum is refused or decoded, but never overruns") {
  const TemporaryDirectory folder;
  const std::filesystem::path file = folder / kSampleName;
  const std::string good = read_file(sample_folder() / GENERATE("", "version2") / kSampleName);
  const std::size_t header_bytes = read_preamble(good).header_bytes;
  std::mt19937_64 random(7);
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    std::string bytes = good;
    bytes[kPreambleBytes + random() % (round % 2 == 0 ? 200 : header_bytes)] =
        static_cast<char>(random());
    std::string checksum;
    put_fixed(checksum, head_checksum(bytes, bytes.substr(kPreambleBytes, header_bytes)), 8);
    write_file(file, bytes.replace(kPreambleBytes - 8, 8, checksum));
    try {
      TableFile(file).read_distances(kColors[round / 2 % 2], static_cast<PlaneIndex>(round % 28));
    } catch (const FileError&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < 200);
}

}  // namespace
}  // namespace leaper::tb
