#include "tablebase/generate/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "tablebase/file/table_file.hpp"
#include "tablebase/generate/table_maker.hpp"

namespace leaper::tb {
namespace {

constexpr double kCpuSecondsPerCell = 11e-9;
constexpr double kCpuSecondsPerLargeCell = 16e-9;  // With a checkpoint, and far beyond any cache.
constexpr std::uint64_t kCellsPerByte = 21;        // The mean at four pieces. Five reach 23.
constexpr std::uint64_t kHeaderBytes = 8'000;

Cost cost_of(const TableSpec& table) {
  const std::uint64_t cells = kColors.size() * table.layout.cell_count();
  const std::uint64_t disk_bytes = kHeaderBytes + cells / kCellsPerByte;
  const bool is_large = table.piece_count() >= kPiecesToCheckpoint;
  const double seconds_per_cell = is_large ? kCpuSecondsPerLargeCell : kCpuSecondsPerCell;
  // The file is held in memory until it is whole, and the largest are twice the mean.
  return {seconds_per_cell * static_cast<double>(cells), memory_to_make(table) + 2 * disk_bytes,
          disk_bytes};
}

std::uint64_t largest_memory(std::span<const Job> jobs) {
  std::uint64_t largest = 0;
  for (const Job& job : jobs) largest = std::max(largest, job.cost.memory_bytes);
  return largest;
}

}  // namespace

Cost Plan::total() const {
  Cost sum{.memory_bytes = largest_memory(jobs)};
  for (const Job& job : jobs) {
    sum.cpu_seconds += job.cost.cpu_seconds;
    sum.disk_bytes += job.cost.disk_bytes;
  }
  return sum;
}

std::optional<FileProblem> check_file(const std::filesystem::path& file) {
  try {
    TableFile(file).check_all_pages();
    return std::nullopt;
  } catch (const FileError& error) {
    return error.problem();
  }
}

Plan make_plan(const Catalog& catalog, std::span<const int> wanted,
               const std::filesystem::path& directory) {
  using enum FileProblem::Cause;
  const Folder folder(directory);
  Plan plan{.catalog = &catalog, .directory = directory, .jobs = {}};
  std::set<int> left;
  for (const int index : wanted) {
    const TableSpec& table = catalog.tables()[index];
    Job job{&table, folder.path_of(table), {}, {}, cost_of(table)};
    std::optional<FileProblem> problem = check_file(job.file);
    if (!problem) {
      ++plan.tables_done;
      continue;
    }
    if (problem->cause == newer || problem->cause == unreadable) {
      problem->detail += "; move it away to have the table made anew";
      throw FileError(*problem);
    }
    if (problem->cause != missing) job.replaces = problem;
    for (const int dependency : catalog.dependencies(index)) {
      if (left.contains(dependency)) job.after.push_back(&catalog.tables()[dependency]);
    }
    left.insert(index);
    plan.jobs.push_back(std::move(job));
  }
  return plan;
}

int concurrent_jobs(std::span<const Job> jobs, const Resources& resources) {
  const std::uint64_t fitting = resources.memory_bytes / (largest_memory(jobs) + 1);
  const std::uint64_t busy = std::min<std::uint64_t>(jobs.size(), resources.threads);
  return static_cast<int>(std::clamp<std::uint64_t>(fitting, 1, busy));
}

std::vector<std::span<const Job>> stages_of(const Plan& plan) {
  std::vector<std::span<const Job>> stages;
  for (auto begin = plan.jobs.begin(); begin != plan.jobs.end();) {
    const auto end = std::find_if(begin, plan.jobs.end(), [&](const Job& job) {
      return job.table->piece_count() != begin->table->piece_count();
    });
    stages.emplace_back(begin, end);
    begin = end;
  }
  return stages;
}

std::uint64_t peak_memory(const Plan& plan, const Resources& resources) {
  std::uint64_t peak = 0;
  for (const std::span<const Job> stage : stages_of(plan)) {
    peak = std::max(peak, concurrent_jobs(stage, resources) * largest_memory(stage));
  }
  return peak;
}

void require_room(const Plan& plan, const Resources& resources) {
  Cost cost = plan.total();
  if (!plan.jobs.empty()) cost.disk_bytes += checkpoint_bytes(*plan.jobs.back().table);
  if (cost.memory_bytes > resources.memory_bytes) {
    throw std::runtime_error(fmt::format("not enough memory: a table needs {}, and there is {}",
                                         format_bytes(cost.memory_bytes),
                                         format_bytes(resources.memory_bytes)));
  }
  if (cost.disk_bytes > resources.disk_bytes) {
    throw std::runtime_error(
        fmt::format("not enough disk space: the tables need about {}, and {} has {} free",
                    format_bytes(cost.disk_bytes), escape(plan.directory.string()),
                    format_bytes(resources.disk_bytes)));
  }
}

}  // namespace leaper::tb
