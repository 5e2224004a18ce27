#pragma once

#include <string>

namespace leaper {

/// leaper(1) in roff, made from the tables of subcommands, commands and options.
///
/// It is read on other machines, so it leaves out defaults and ranges: some follow the cores, the
/// memory or the home folder.
std::string manual_page();

}  // namespace leaper
