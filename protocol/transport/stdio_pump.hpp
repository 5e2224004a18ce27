#pragma once

#include <string>

#include "engine/support/pipe.hpp"
#include "protocol/session/host.hpp"
#include "protocol/session/session.hpp"

namespace leaper {

/// A session, with what a single thread needs to serve it on the standard streams.
///
/// It catches signals, so only one may exist at a time.
class StdioPump {
 public:
  struct Events {
    bool input = false;      ///< Reading stdin will not block.
    bool interrupt = false;  ///< SIGINT came. SIGTERM and SIGHUP make the session quit.
    bool redraw = false;     ///< The terminal was resized, or the program is back from suspension.
  };

  explicit StdioPump(Host& host);
  ~StdioPump();
  StdioPump(const StdioPump&) = delete;
  StdioPump& operator=(const StdioPump&) = delete;

  Session& session() { return session_; }

  /// Waits, for a quarter of a second at most, until there may be something to do.
  Events wait(bool for_input);

  /// Whether the session has said something that is not yet written.
  bool has_output();

  /// Writes as much as stdout takes without blocking.
  void write_some() { write_output(0); }

  /// Writes all that has_output() found, however long that takes.
  void write_all() { write_output(-1); }

  /// Nobody is left to read stdout, and the session has been abandoned.
  bool has_lost_reader() const { return lost_reader_; }

  /// Ends the session as SIGTERM does.
  void quit_on_signal();
  bool was_signalled() const { return signalled_; }

  bool is_done() { return lost_reader_ || (!has_output() && session_.finished()); }

 private:
  void write_output(int timeout);
  void answer_bell(Events& events);
  void lose_reader();

  Pipe bell_{O_NONBLOCK};  ///< By which other threads and signal handlers end the wait.
  Session session_;
  std::string output_;
  std::size_t written_ = 0;
  bool lost_reader_ = false;
  bool signalled_ = false;
};

}  // namespace leaper
