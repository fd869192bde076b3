// All that the client library asks of the system beyond standard C++. A port replaces this file, which is for
// POSIX. It also defines the last three functions of files.hpp.
#include "protocol/platform.hpp"

#include <cerrno>
#include <cstdlib>

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/file.h>
#include <unistd.h>

#include "protocol/files.hpp"

namespace muster {

Result<> sync_to_disk(std::FILE& file) {
  // Pipes and devices have no disk behind them, and say so with EINVAL.
  if (::fsync(::fileno(&file)) != 0 && errno != EINVAL) return fail("{}", last_system_error());
  return {};
}

Result<File> try_lock_file(const std::filesystem::path& path) {
  auto file = open_file(path, "ae");
  if (!file || ::flock(::fileno(file->get()), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno == EWOULDBLOCK) return File{};
  return fail("cannot lock {}: {}", path.string(), last_system_error());
}

Result<> write_private_file(const std::filesystem::path& path, BytesView bytes, IfExists if_exists) {
  if (auto made = make_directories(path.parent_path()); !made) return made;
  std::string draft = path.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(draft.data());
  // fdopen() would replace the cause in errno with a complaint about the descriptor.
  const File file(descriptor < 0 ? nullptr : ::fdopen(descriptor, "wb"));
  if (!file) return fail("cannot write in {}: {}", path.parent_path().string(), last_system_error());

  const auto publish = [&]() -> Result<> {
    // Unlike rename(), link() leaves an existing file alone.
    const bool done = if_exists == IfExists::replace
                          ? ::rename(draft.c_str(), path.c_str()) == 0
                          : ::link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST;
    if (!done) return fail("{}", last_system_error());
    return {};
  };
  const auto written =
      write_all(*file, bytes).and_then([&] { return sync_to_disk(*file); }).and_then(publish);
  ::unlink(draft.c_str());
  if (!written) return fail("cannot write {}: {}", path.string(), written.error().message);
  return {};
}

Result<> seek_file(std::FILE& file, std::uint64_t offset) {
  if (::fseeko(&file, static_cast<off_t>(offset), SEEK_SET) != 0) return fail("{}", last_system_error());
  return {};
}

Result<std::uint64_t> seek_file_end(std::FILE& file) {
  const off_t size = ::fseeko(&file, 0, SEEK_END) == 0 ? ::ftello(&file) : -1;
  if (size < 0) return fail("{}", last_system_error());
  return static_cast<std::uint64_t>(size);
}

std::optional<std::tm> utc_parts(std::time_t time) {
  std::tm parts{};
  return ::gmtime_r(&time, &parts) != nullptr ? std::optional(parts) : std::nullopt;
}

std::vector<std::uint32_t> broadcast_hosts() {
  std::vector<std::uint32_t> hosts;
  ifaddrs* interfaces = nullptr;
  if (::getifaddrs(&interfaces) != 0) return hosts;
  const auto host_of = [](const sockaddr* any) {
    return reinterpret_cast<const sockaddr_in*>(any)->sin_addr.s_addr;
  };
  constexpr unsigned wanted = IFF_UP | IFF_BROADCAST;
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    if ((entry->ifa_flags & wanted) != wanted || !entry->ifa_addr || entry->ifa_addr->sa_family != AF_INET)
      continue;
    // From the mask, since an address can be configured without its broadcast address.
    hosts.push_back(host_of(entry->ifa_addr) | ~host_of(entry->ifa_netmask));
  }
  ::freeifaddrs(interfaces);
  return hosts;
}

}  // namespace muster
