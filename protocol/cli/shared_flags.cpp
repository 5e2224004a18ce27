#include "protocol/cli/shared_flags.hpp"

namespace leaper {
namespace {

RuleSetting setting_from(std::string_view flag, const std::string& value) {
  if (flag == "--rules") return {"Rules", value};
  const std::size_t equals = value.find('=');
  if (equals == std::string::npos)
    throw UsageError("--option needs NAME=VALUE, not " + quote(value));
  return {std::string(trim(value.substr(0, equals))), std::string(trim(value.substr(equals + 1)))};
}

void apply_setting(SharedFlags& shared, const RuleSetting& setting) {
  try {
    set_option(shared.options, setting.name, setting.value);
    shared.rules_given |= RuleChoice().set(setting.name, setting.value);
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
  shared.settings.push_back(setting);
}

}  // namespace

SharedFlags take_shared_flags(std::vector<std::string>& words) {
  SharedFlags shared;
  std::vector<std::string> others;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string flag = words[i].substr(0, words[i].find('='));
    if (flag != "--rules" && flag != "--option") {
      others.push_back(words[i]);
    } else if (flag.size() < words[i].size()) {
      apply_setting(shared, setting_from(flag, words[i].substr(flag.size() + 1)));
    } else if (++i < words.size()) {
      apply_setting(shared, setting_from(flag, words[i]));
    } else {
      throw UsageError(flag + " needs a value");
    }
  }
  words = std::move(others);
  return shared;
}

}  // namespace leaper
