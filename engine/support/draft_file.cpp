#include "engine/support/draft_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "engine/support/text.hpp"

namespace leaper {

DraftFile::DraftFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  if (std::filesystem::exists(path_, error)) {
    if (!std::filesystem::is_regular_file(path_, error)) fail("it is not an ordinary file");
    if (access(path_.c_str(), W_OK) != 0) fail_with_errno();
  }
  if (!error) target_ = std::filesystem::weakly_canonical(path_, error);
  if (error) fail(error.message());

  draft_ = target_.parent_path() / fmt::format(".leaper-{:08x}.draft", std::random_device()());
  file_ = std::fopen(draft_.c_str(), "wbx");
  if (file_ == nullptr) fail_with_errno();
}

DraftFile::~DraftFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code gone_if_kept;
  std::filesystem::remove(draft_, gone_if_kept);
}

void DraftFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail_with_errno();
}

void DraftFile::keep() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail_with_errno();
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_with_errno();
}

void DraftFile::fail(std::string_view cause) const {
  throw std::runtime_error(fmt::format("cannot write '{}': {}", escape(path_.string()), cause));
}

void DraftFile::fail_with_errno() const { fail(std::generic_category().message(errno)); }

}  // namespace leaper
