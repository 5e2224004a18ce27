#pragma once

#include "protocol/cli/core/subcommand.hpp"

namespace leaper {

std::unique_ptr<Subcommand> make_train_generate();
std::unique_ptr<Subcommand> make_train_fit();
std::unique_ptr<Subcommand> make_train_policy();
std::unique_ptr<Subcommand> make_train_wdl();
std::unique_ptr<Subcommand> make_train_book();
std::unique_ptr<Subcommand> make_train_compare();
std::unique_ptr<Subcommand> make_train_tune();

}  // namespace leaper
