#include "engine/search/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "engine/search/move_queues.hpp"
#include "engine/support/key_value.hpp"
#include "engine/support/text.hpp"

namespace leaper {
namespace {

constexpr auto kTunables = std::to_array<Tunable>({
    {"aspiration_min_depth", &Tuning::aspiration_min_depth, 1, 200, 0},
    {"aspiration_window", &Tuning::aspiration_window, 1, 1000, 10},
    {"hash_min_depth", &Tuning::hash_min_depth, 1, 200, 0},
    {"static_cut_max_depth", &Tuning::static_cut_max_depth, 0, 100, 0},
    {"static_cut_margin", &Tuning::static_cut_margin, 0, 1000, 18},
    {"static_cut_improving", &Tuning::static_cut_improving, 0, 1000, 25},
    {"razor_max_depth", &Tuning::razor_max_depth, 0, 100, 0},
    {"razor_margin", &Tuning::razor_margin, 0, 2000, 0},
    {"null_move_min_depth", &Tuning::null_move_min_depth, 1, 200, 0},
    {"null_move_min_pieces", &Tuning::null_move_min_pieces, 1, 8, 0},
    {"null_move_reduction", &Tuning::null_move_reduction, 0, 2048, 200},
    {"null_move_per_depth", &Tuning::null_move_per_depth, 0, 256, 24},
    {"singular_min_depth", &Tuning::singular_min_depth, 4, 200, 0},
    {"singular_margin", &Tuning::singular_margin, 1, 1000, 24},
    {"futility_max_depth", &Tuning::futility_max_depth, 0, 100, 0},
    {"futility_base", &Tuning::futility_base, 0, 2000, 40},
    {"futility_margin", &Tuning::futility_margin, 0, 1000, 25},
    {"late_move_base", &Tuning::late_move_base, 0, 1024, 20},
    {"late_move_scale", &Tuning::late_move_scale, 0, 1024, 6},
    {"reduction_min_depth", &Tuning::reduction_min_depth, 2, 200, 0},
    {"reduction_base", &Tuning::reduction_base, -512, 1024, 90},
    {"reduction_scale", &Tuning::reduction_scale, 0, 512, 20},
    {"reduction_history", &Tuning::reduction_history, 0, 512, 14},
    {"reduction_gain", &Tuning::reduction_gain, 0, 512, 24},
    {"history_bonus", &Tuning::history_bonus, 0, 2000, 70},
    {"history_penalty", &Tuning::history_penalty, 0, 2000, 70},
    {"history_largest_change", &Tuning::history_largest_change, 0, 4000, 500},
    {"history_reply", &Tuning::history_reply, 0, 48, 7},
    {"correction_big_animals", &Tuning::correction_big_animals, 0, 256, 14},
    {"correction_last_moves", &Tuning::correction_last_moves, 0, 256, 14},
    {"correction_side", &Tuning::correction_side, 0, 256, 12},
    {"correction_rate", &Tuning::correction_rate, 0, 512, 28},
    {"fade", &Tuning::fade, 0, 256, 0},
    {"file_probe_min_depth", &Tuning::file_probe_min_depth, 0, 200, 0},
    {"expected_moves", &Tuning::expected_moves, 2, 200, 0},
    {"time_percent", &Tuning::time_percent, 100, 400, 0},
    {"maximum_time_percent", &Tuning::maximum_time_percent, 100, 1000, 0},
    {"policy_min_depth", &Tuning::policy_min_depth, 1, 200, 0},
    {"policy_weight", &Tuning::policy_weight, 0, PolicyAdvice::kLargestWeight, 1200},
    {"unlikely_max_depth", &Tuning::unlikely_max_depth, 0, 100, 0},
    {"unlikely_base", &Tuning::unlikely_base, 0, 8000, 80},
    {"unlikely_margin", &Tuning::unlikely_margin, 0, 2000, 40},
    {"unlikely_history", &Tuning::unlikely_history, 0, 256, 10},
    {"history_first_min_depth", &Tuning::history_first_min_depth, 1, 200, 0},
    {"unlikely_apart", &Tuning::unlikely_apart, 0, 2000, 60},
    {"reduction_most_spared", &Tuning::reduction_most_spared, 0, 8, 0},
    {"reduction_apart", &Tuning::reduction_apart, 0, 8, 0},
});

static_assert(sizeof(Tuning) == kTunables.size() * sizeof(int), "each number needs a row");

}  // namespace

std::span<const Tunable> tunables() { return kTunables; }

std::string to_string(const Tuning& tuning) {
  std::string text;
  for (const Tunable& row : kTunables) {
    if (tuning.*row.value == Tuning().*row.value) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", row.name, tuning.*row.value);
  }
  return text;
}

Tuning parse_tuning(std::string_view text, Tuning tuning) {
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  for (const std::string_view word : split_words(spaced)) {
    const KeyValue pair = split_key_value(word).value_or(KeyValue());
    const auto row = std::ranges::find(kTunables, pair.key, &Tunable::name);
    if (row == kTunables.end()) {
      throw std::invalid_argument(
          "Tuning needs NAME=NUMBER with a name from `leaper train tune --list`, not " +
          quote(word));
    }
    tuning.*row->value = static_cast<int>(parse_integer(pair.value, row->name, row->min, row->max));
  }
  return tuning;
}

}  // namespace leaper
