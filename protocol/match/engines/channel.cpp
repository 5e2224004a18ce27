#include "protocol/match/engines/channel.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "engine/support/text.hpp"
#include "protocol/transport/net/socket.hpp"
#include "protocol/transport/net/token.hpp"

namespace leaper::match {
namespace {

constexpr std::size_t kReadBytes = std::size_t{16} << 10;
constexpr std::size_t kKeptErrorBytes = 1024;

bool is_transient(int error) { return error == EAGAIN || error == EINTR; }

void make_non_blocking(const Descriptor& descriptor) {
  if (descriptor.get() >= 0) fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
}

Streams connect_streams(const EngineSpec& spec) {
  const auto patience = std::chrono::ceil<std::chrono::milliseconds>(spec.startup);
  Descriptor socket = net::connect_to(*spec.address, patience);
  Descriptor copy(fcntl(socket.get(), F_DUPFD_CLOEXEC, 0));
  if (copy.get() < 0) throw_system_error("cannot use the connection");
  return {std::move(socket), std::move(copy)};
}

}  // namespace

Channel::Channel(const EngineSpec& spec, const Control& control, ExchangeLog log)
    : control_(control), log_(std::move(log)) {
  if (spec.address) {
    streams_ = connect_streams(spec);
  } else {
    child_ = std::make_unique<ChildProcess>(spec.command, spec.arguments, spec.directory);
    streams_ = child_->take_streams();
  }
  make_non_blocking(streams_.to_engine);
  make_non_blocking(streams_.from_engine);
  make_non_blocking(streams_.errors);
  if (spec.address && !spec.token_file.empty()) {
    // Not through send(): the token must stay out of the log.
    write_all("auth " + net::read_token_file(spec.token_file) + '\n', Clock::now() + spec.startup);
  }
}

void Channel::send(std::string_view lines, Clock::time_point deadline) {
  if (log_) log_('>', lines.substr(0, lines.size() - 1));
  answer_bytes_ = 0;
  write_all(lines, deadline);
}

std::optional<std::string_view> Channel::read_line(Clock::time_point deadline) {
  std::size_t end = received_.find('\n', line_start_);
  while (end == std::string::npos) {
    received_.erase(0, std::exchange(line_start_, 0));
    const std::size_t searched = received_.size();
    if (searched > kMaxEngineLineBytes || answer_bytes_ > kMaxEngineAnswerBytes) {
      throw EngineFault(Termination::stall, "flooded its output");
    }
    if (!wait_for(streams_.from_engine.get(), POLLIN, deadline)) return std::nullopt;
    read_output();
    end = received_.find('\n', searched);
  }
  const std::size_t start = std::exchange(line_start_, end + 1);
  const std::string_view line = trim(std::string_view(received_).substr(start, end - start));
  if (log_) log_('<', line);
  return line;
}

void Channel::write_all(std::string_view bytes, Clock::time_point deadline) {
  while (!bytes.empty()) {
    const ssize_t written = write(streams_.to_engine.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (!is_transient(errno)) {
      return;  // The engine has gone. The next read finds that out, after any last words.
    } else if (!wait_for(streams_.to_engine.get(), POLLOUT, deadline)) {
      throw EngineFault(Termination::stall, "stopped reading its input");
    }
  }
}

bool Channel::wait_for(int fd, short events, Clock::time_point deadline) {
  for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
    std::array<pollfd, 3> watched = {{{fd, events, 0},
                                      {streams_.errors.get(), POLLIN, 0},
                                      {control_.stop_descriptor(), POLLIN, 0}}};
    const auto patience = std::chrono::ceil<std::chrono::milliseconds>(
        std::min<Duration>(deadline - now, std::chrono::hours(1)));
    if (poll(watched.data(), watched.size(), static_cast<int>(patience.count())) < 0 &&
        !is_transient(errno)) {
      throw_system_error("cannot wait for an engine");
    }
    if (control_.stopped()) throw Interrupted();
    if (watched[1].revents != 0) read_errors();
    if (watched[0].revents != 0) return true;
  }
  return false;
}

void Channel::read_output() {
  std::array<char, kReadBytes> block;
  const ssize_t count = read(streams_.from_engine.get(), block.data(), block.size());
  if (count > 0) {
    received_.append(block.data(), count);
    answer_bytes_ += count;
  } else if (count == 0 || !is_transient(errno)) {
    report_end();
  }
}

void Channel::read_errors() {
  std::array<char, kReadBytes> block;
  const ssize_t count = read(streams_.errors.get(), block.data(), block.size());
  if (count > 0) {
    recent_errors_.append(block.data(), count);
    recent_errors_.erase(0, std::max(recent_errors_.size(), kKeptErrorBytes) - kKeptErrorBytes);
  } else if (count == 0 || !is_transient(errno)) {
    streams_.errors = Descriptor();
  }
}

void Channel::report_end() {
  if (!child_) throw EngineFault(Termination::crash, "dropped its connection");
  std::string deed = child_->describe_end();
  read_errors();
  if (const std::string_view errors = trim(recent_errors_); !errors.empty()) {
    deed += fmt::format(" after printing {}", quote(errors.substr(errors.rfind('\n') + 1)));
  }
  throw EngineFault(Termination::crash, deed);
}

}  // namespace leaper::match
