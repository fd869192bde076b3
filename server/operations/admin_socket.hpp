#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include <nlohmann/json.hpp>

#include "protocol/result.hpp"
#include "protocol/time.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

// Both ends of DATA-DIR/admin.sock, which carries a line of JSON each way. docs/administration.md has the
// requests.
namespace muster::operations {

using Json = nlohmann::ordered_json;

inline constexpr int admin_version = 1;
inline constexpr const char* admin_socket_name = "admin.sock";

// Serves on the thread that runs the io_context. Destroy it once that has stopped.
class AdminSocket {
 public:
  // Call it once, now or later.
  using Answer = std::function<void(Result<Json>)>;
  // The request is an object.
  using Handler = std::function<void(const Json& request, Answer answer)>;

  // The caller holds the directory's lock, so a socket that is there already is a dead server's.
  static Result<std::unique_ptr<AdminSocket>> listen(boost::asio::io_context& io,
                                                     const std::filesystem::path& data_dir, Handler handler);
  virtual ~AdminSocket() = default;
};

// Blocks until the server has answered, or the patience is spent.
Result<Json> ask_server(const std::filesystem::path& data_dir, Json request, Duration patience);

}  // namespace muster::operations
