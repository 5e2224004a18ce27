#include "engine/support/output_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>

namespace leaper {
namespace {

bool names_stream(const std::string& path) {
  std::error_code ignored;
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         std::filesystem::is_other(path, ignored);
}

Descriptor open_for_appending(const std::string& path, int more_flags) {
  // Opened anew, stdout would have a position of its own in a file, and fail on a socket.
  Descriptor file(
      path == "/dev/stdout"
          ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
          : open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | more_flags, 0666));
  if (file.get() < 0) throw_system_error("cannot write " + path);
  return file;
}

/// A file system that has no locks is used without.
void claim(const Descriptor& file, const std::string& path, const std::string& writer) {
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw std::runtime_error("another " + writer + " is writing " + path);
  }
}

void write_bytes(const Descriptor& file, std::string_view bytes, const std::string& path) {
  if (!write_all(file, bytes)) throw_system_error("cannot write " + path);
}

}  // namespace

bool holds_data(const std::string& path) {
  std::error_code ignored;
  return !names_stream(path) && std::filesystem::is_regular_file(path, ignored) &&
         !std::filesystem::is_empty(path, ignored);
}

OutputFile::OutputFile(std::string path, std::string_view writer)
    : path_(std::move(path)),
      writer_(writer),
      is_stream_(names_stream(path_)),
      file_(open_for_appending(path_, 0)) {
  if (!is_stream_) claim(file_, path_, writer_);
}

void OutputFile::append(std::string_view bytes) { write_bytes(file_, bytes, path_); }

void OutputFile::truncate(std::size_t size) {
  if (!is_stream_ && ftruncate(file_.get(), static_cast<off_t>(size)) != 0) {
    throw_system_error("cannot write " + path_);
  }
}

void OutputFile::replace(std::string_view bytes) {
  const std::string target = std::filesystem::weakly_canonical(path_);
  const std::string draft = target + ".leaper-draft";
  Descriptor file = open_for_appending(draft, O_TRUNC);
  try {
    claim(file, path_, writer_);
    write_bytes(file, bytes, path_);
    if (fsync(file.get()) != 0) throw_system_error("cannot write " + path_);
    std::filesystem::rename(draft, target);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  file_ = std::move(file);
}

}  // namespace leaper
