#pragma once

#include <string>
#include <string_view>

#include "protocol/session/command_table.hpp"

namespace leaper {

/// A protocol's words for the one session: its commands, and how it spells what the session says.
///
/// The const methods are called on any thread, so they must not read what commands change.
class Dialect {
 public:
  virtual ~Dialect() = default;

  virtual const CommandTable& commands() const = 0;

  /// The command that a line, which is not blank, asks for.
  virtual CommandTable::Match interpret(std::string_view line) const {
    return commands().find(line);
  }

  /// The one line that refuses `line`.
  virtual std::string error(std::string_view line, std::string_view cause) const = 0;

  /// The same, for a line that is no command.
  virtual std::string unknown(std::string_view line) const {
    return error(line, commands().why_unknown(line));
  }

  /// A line for people, which a GUI passes over.
  virtual std::string remark(std::string_view text) const = 0;
};

}  // namespace leaper
