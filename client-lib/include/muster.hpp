// The Muster client library for C++17: a client that closes itself, and exceptions for failures. Structs and
// events are those of muster.h, which documents every call. For the lobby, pass handle() to muster_lobby.h.
#ifndef MUSTER_HPP
#define MUSTER_HPP

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include <muster.h>

namespace muster {

// A struct of the C interface, zeroed and with its size set.
template <class Struct>
Struct sized() {
  Struct made{};
  made.size = sizeof made;
  return made;
}

inline std::string_view as_view(const muster_bytes& bytes) {
  return {static_cast<const char*>(bytes.data), bytes.size};
}

class ClientError : public std::runtime_error {
 public:
  ClientError(muster_status status, const char* text) : std::runtime_error(text), status_(status) {}
  muster_status status() const noexcept { return status_; }

 private:
  muster_status status_;
};

class Client {
 public:
  explicit Client(const muster_config& config) {
    muster_client* opened = nullptr;
    const muster_status status = muster_client_open(&config, &opened);
    handle_.reset(opened);
    check(status);
  }
  // Takes over one that is open.
  explicit Client(muster_client* opened) noexcept : handle_(opened) {}

  muster_client* handle() const noexcept { return handle_.get(); }
  // Throws for a failure of any call on handle().
  void check(muster_status status) const {
    if (status < MUSTER_OK) throw ClientError(status, muster_client_error(handle()));
  }

  // Null if there is none. It is valid until the next poll.
  const muster_event* poll(std::chrono::duration<std::uint32_t, std::milli> timeout = {}) const {
    const muster_event* event = nullptr;
    check(muster_client_poll(handle(), timeout.count(), &event));
    return event;
  }
  muster_pace pace() const { return read(muster_client_pace); }
  void flush() const { check(muster_client_flush(handle())); }
  void leave() const { check(muster_client_leave(handle())); }

  // False where there is no seat to play, so that one loop serves watching and playback too.
  bool set_input(std::string_view input) const {
    const muster_status status = muster_client_set_input(handle(), input.data(), input.size());
    if (status != MUSTER_ERROR_STATE) check(status);
    return status == MUSTER_OK;
  }
  // Returns the order's number.
  std::uint32_t submit(std::string_view order) const {
    std::uint32_t sequence = 0;
    check(muster_client_submit(handle(), order.data(), order.size(), &sequence));
    return sequence;
  }
  void say(const std::string& text, muster_audience audience = MUSTER_AUDIENCE_ALL) const {
    check(muster_client_say(handle(), text.c_str(), audience));
  }

  void report_checksum(std::uint32_t tick, std::uint64_t checksum) const {
    check(muster_client_report_checksum(handle(), tick, checksum));
  }
  void report_state(std::string_view state) const {
    check(muster_client_report_state(handle(), state.data(), state.size()));
  }
  void report_result(const muster_result& result) const {
    check(muster_client_report_result(handle(), &result));
  }

  muster_statistics statistics() const { return read(muster_client_statistics); }
  void set_faults(const muster_faults& faults) const { check(muster_client_set_faults(handle(), &faults)); }

  muster_playback playback() const { return read(muster_client_playback); }
  void seek(std::uint32_t tick) const { check(muster_client_seek(handle(), tick)); }
  void set_speed(std::uint32_t percent) const { check(muster_client_set_speed(handle(), percent)); }

 private:
  struct Closer {
    void operator()(muster_client* client) const noexcept { muster_client_close(client); }
  };

  template <class Struct>
  Struct read(muster_status (*call)(muster_client*, Struct*)) const {
    auto out = sized<Struct>();
    check(call(handle(), &out));
    return out;
  }

  std::unique_ptr<muster_client, Closer> handle_;
};

}  // namespace muster

#endif
