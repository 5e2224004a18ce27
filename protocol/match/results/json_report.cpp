#include "protocol/match/results/json_report.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "engine/record/text_file.hpp"
#include "engine/support/text.hpp"

namespace leaper::match {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kJsonFormat = 1;

void put_counts(Json& object, const Results& results) {
  object["games"] = results.games();
  object["wins"] = results.wins;
  object["losses"] = results.losses;
  object["draws"] = results.draws;
}

/// The library writes a number that is not finite as null.
void put_statistics(Json& object, const Results& results) {
  constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
  const EloEstimate estimate =
      estimate_elo(results).value_or(EloEstimate{kUnknown, kUnknown, kUnknown, kUnknown});
  put_counts(object, results);
  object["pentanomial"] = results.pairs;
  object["elo"] = estimate.elo;
  object["elo_error"] = estimate.error();
  object["elo_lower"] = estimate.lower;
  object["elo_upper"] = estimate.upper;
  object["los"] = estimate.likelihood_of_superiority;
}

void put_pairing(Json& object, const Tally& tally, int pairing) {
  put_statistics(object, tally.of_pairing(pairing));
  put_counts(object["without_forfeits"], tally.without_forfeits(pairing));
}

void put_tournament(Json& object, const Tally& tally) {
  object["games"] = tally.games().size();
  for (int engine = 0; engine < std::ssize(tally.names()); ++engine) {
    put_statistics(object["standings"][tally.names()[engine]], tally.of_engine(engine));
  }
  const std::vector<Pairing>& pairings = tally.schedule().pairings();
  for (int i = 0; i < std::ssize(pairings); ++i) {
    Json& entry = object["pairings"][i];
    entry["first"] = tally.names()[pairings[i].first];
    entry["second"] = tally.names()[pairings[i].second];
    put_pairing(entry, tally, i);
  }
}

void put_terminations(Json& object, const TerminationCounts& counts, Termination first) {
  for (std::size_t i = index_of(first); i < counts.size(); ++i) {
    object[std::string(kTerminationNames[i])] = counts[i];
  }
}

void put_sprt(Json& object, const SprtState& sprt) {
  constexpr std::array<const char*, 3> kDecisionWords = {"undecided", "H0", "H1"};
  object["elo0"] = sprt.test.elo0;
  object["elo1"] = sprt.test.elo1;
  object["alpha"] = sprt.test.alpha;
  object["beta"] = sprt.test.beta;
  object["llr"] = sprt.llr;
  object["lower_bound"] = sprt.test.lower_bound();
  object["upper_bound"] = sprt.test.upper_bound();
  object["result"] = kDecisionWords[index_of(sprt.decision)];
}

std::string summary_line(const GameSummary& game) {
  return fmt::format("{} {} {} {:016x}", game.number, to_string(game.result),
                     to_string(game.termination), game.fingerprint);
}

GameSummary parse_summary_line(const std::string& line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() == 4) {
    const auto result = result_from_text(words[1]);
    const auto termination = termination_named(words[2]);
    std::uint64_t hash = 0;
    const char* const begin = words[3].data();
    const char* const end = begin + words[3].size();
    if (result && termination && std::from_chars(begin, end, hash, 16).ptr == end) {
      return {parse_game_number(words[0]), *result, *termination, hash};
    }
  }
  throw std::invalid_argument(quote(line) + " does not describe a game");
}

}  // namespace

std::string to_json(const Tally& tally, std::string_view identity) {
  Json json;
  json["format"] = kJsonFormat;
  json["engines"] = tally.names();
  if (tally.names().size() == 2) {
    put_pairing(json, tally, 0);
  } else {
    put_tournament(json, tally);
  }
  put_terminations(json["terminations"], tally.terminations(), Termination::den);
  for (int engine = 0; engine < std::ssize(tally.names()); ++engine) {
    put_terminations(json["forfeits"][tally.names()[engine]], tally.forfeits(engine),
                     Termination::time);
  }
  json["repeated_games"] = tally.repeated_games();
  if (tally.sprt()) put_sprt(json["sprt"], *tally.sprt());
  json["match"] = identity;
  Json& played = json["played"] = Json::array();
  for (const GameSummary& game : tally.games()) played.push_back(summary_line(game));
  return json.dump(2) + '\n';
}

SavedResults parse_json_results(std::string_view bytes) {
  try {
    const Json json = Json::parse(decode_text(bytes));
    // The library casts without a check, and only a double holds every number of JSON.
    if (json.at("format").get<double>() > kJsonFormat) {
      throw std::invalid_argument("a newer Leaper wrote it");
    }
    SavedResults saved{json.at("match").get<std::string>(), {}};
    for (const Json& line : json.at("played")) {
      saved.games.push_back(parse_summary_line(line.get<std::string>()));
    }
    return saved;
  } catch (const Json::exception& error) {
    throw std::invalid_argument(
        fmt::format("it does not hold a match's results: {}", single_line(error.what())));
  }
}

}  // namespace leaper::match
