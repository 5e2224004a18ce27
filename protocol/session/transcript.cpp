#include "protocol/session/transcript.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/support/text.hpp"

namespace leaper {

// spdlog's own file sink would create the missing folders of a mistyped path.
struct Transcript::Writer {
  std::ofstream stream;
  spdlog::logger logger{"exchange", std::make_shared<spdlog::sinks::ostream_sink_mt>(stream, true)};
};

Transcript::Transcript(std::filesystem::path file)
    : file_(std::move(file)), writer_(std::make_unique<Writer>()) {
  writer_->stream.open(file_, std::ios::app);
  if (!writer_->stream) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            "cannot write " + quote(file_.string()));
  }
  writer_->logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %v");
}

Transcript::~Transcript() = default;

void Transcript::received(std::string_view line) { writer_->logger.info(">> " + escape(line)); }

void Transcript::sent(std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    writer_->logger.info("<< " + escape(line));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
  }
}

void log_to_stderr() {
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(
      "", std::make_shared<spdlog::sinks::stderr_color_sink_mt>()));
}

}  // namespace leaper
