#include "engine/support/memory.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper {
namespace {

TEST_CASE("the tightest control group sets the limit on memory, in either version") {
  const testing::TemporaryDirectory root;
  const auto put = [&](std::string_view file, std::string_view text) {
    std::filesystem::create_directories((root / file).parent_path());
    testing::write_file(root / file, text);
  };
  CHECK(control_group_limit(root.path()) == UINT64_MAX);

  put("proc/self/cgroup", "0::/jobs/mine\n");
  put("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  CHECK(control_group_limit(root.path()) == UINT64_MAX);
  put("sys/fs/cgroup/jobs/memory.max", "5000\n");
  put("sys/fs/cgroup/memory.max", "7000\n");
  CHECK(control_group_limit(root.path()) == 5000);

  // A container sees its own group at the top, and nothing under the name that it has outside.
  put("proc/self/cgroup", "5:cpu:/docker/1f\n4:memory:/docker/1f\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  CHECK(control_group_limit(root.path()) == 3000);
}

}  // namespace
}  // namespace leaper
