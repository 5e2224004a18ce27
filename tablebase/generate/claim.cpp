#include "tablebase/generate/claim.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

#include "engine/support/text.hpp"

namespace leaper::tb {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& file) {
  const int error = errno;
  throw std::system_error(error, std::generic_category(), "cannot write " + escape(file.string()));
}

/// Returns false if another process has the lock.
bool lock(const Descriptor& file, bool wait) {
  while (flock(file.get(), LOCK_EX | (wait ? 0 : LOCK_NB)) != 0) {
    if (errno == EWOULDBLOCK) return false;
    // Where there are no locks, two jobs may write one table at once, but they write the same
    // bytes.
    if (errno != EINTR) break;
  }
  return true;
}

bool is_named(const Descriptor& file, const std::filesystem::path& path) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file.get(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace

Claim::Claim(std::filesystem::path file, std::filesystem::path partial, Descriptor descriptor)
    : file_(std::move(file)), partial_(std::move(partial)), descriptor_(std::move(descriptor)) {}

std::optional<Claim> Claim::take(const std::filesystem::path& file, bool wait) {
  const std::filesystem::path partial = file.string() + ".part";
  while (true) {
    Descriptor descriptor(open(partial.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!descriptor) fail_to_write(file);
    if (!lock(descriptor, wait)) return std::nullopt;
    // The last holder may have renamed or removed the file that this one was waiting for.
    if (is_named(descriptor, partial)) return Claim(file, partial, std::move(descriptor));
  }
}

Claim::~Claim() {
  if (descriptor_) unlink(partial_.c_str());
}

void Claim::publish(std::span<const std::string> pieces) {
  off_t size = 0;
  for (const std::string& piece : pieces) {
    if (!write_all(descriptor_, piece)) fail_to_write(file_);
    size += std::ssize(piece);
  }
  if (ftruncate(descriptor_.get(), size) != 0 || fsync(descriptor_.get()) != 0)
    fail_to_write(file_);
  if (rename(partial_.c_str(), file_.c_str()) != 0 && !is_named(descriptor_, file_)) {
    fail_to_write(file_);
  }
  descriptor_ = Descriptor();
}

}  // namespace leaper::tb
