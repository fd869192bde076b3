#include "games/module/module.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <fstream>

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include "protocol/game.hpp"
#include "protocol/limits.hpp"
#include "protocol/terms.hpp"
#include "protocol/text.hpp"

namespace muster::module {
namespace {

constexpr const char* entry_point = "muster_module_describe";
constexpr std::size_t first_module_size =
    offsetof(muster_module, computer_load) + sizeof(muster_module::computer_load);
constexpr std::size_t max_failure_bytes = 500;

Result<> check_functions(const muster_module& description) {
  const bool creates = description.computer_create != nullptr;
  const bool saves = description.computer_save != nullptr;
  const bool loads = description.computer_load != nullptr;
  const std::initializer_list<std::pair<const char*, bool>> lacks{
      {"create", description.create == nullptr},
      {"destroy", description.destroy == nullptr},
      {"step", description.step == nullptr},
      {"checksum", description.checksum == nullptr},
      {"save", description.save == nullptr},
      {"load", description.load == nullptr},
      {"dump", description.dump == nullptr},
      {"result", description.result == nullptr},
      {"computer_think", description.computer_think == nullptr && description.computer_count > 0},
      {"computer_create", !creates && (description.computer_destroy != nullptr || saves)},
      {"computer_destroy", description.computer_destroy == nullptr && creates},
      {"computer_save", !saves && loads},
      {"computer_load", !loads && saves}};
  for (const auto& [name, lacking] : lacks) {
    if (lacking) return fail("its function '{}' is null", name);
  }
  return {};
}

Result<> check_field(std::string_view field, const void* data, std::size_t size, std::size_t most) {
  if (size > most) return fail("its '{}' has a size of {}, and the most is {}", field, size, most);
  if (size > 0 && data == nullptr) return fail("its '{}' is null, but has a size", field);
  return {};
}

Result<> check_computer_names(const muster_module& description) {
  for (const char* const name : std::span(description.computers, description.computer_count)) {
    const std::string_view text = name == nullptr ? "" : name;
    const bool sound = !text.empty() && text.size() <= protocol::max_name_bytes &&
                       safe_file_name(text) == text && text != protocol::human_player;
    if (!sound) {
      return fail(
          "'{}' cannot name a computer player; use 1 to {} of a-z, 0-9, '.', '_' and '-', and not '{}'",
          printable(text, 80), protocol::max_name_bytes, protocol::human_player);
    }
  }
  return {};
}

Result<> check_description(const muster_module& description) {
  if (description.game == nullptr) return fail("its 'game' is null");
  if (description.tick_us < protocol::least_tick_us || description.tick_us > protocol::max_tick_us) {
    return fail("its 'tick_us' is {}, and must be from {} to {}", description.tick_us,
                protocol::least_tick_us, protocol::max_tick_us);
  }
  return protocol::check_game_id(description.game)
      .and_then([&] { return check_functions(description); })
      .and_then([&] {
        return check_field("content_hash", description.content_hash, description.content_hash_size,
                           protocol::max_content_hash_bytes);
      })
      .and_then([&] {
        return check_field("surrender", description.surrender, description.surrender_size,
                           MUSTER_MODULE_MAX_INPUT_BYTES);
      })
      .and_then([&] {
        return check_field("computers", static_cast<const void*>(description.computers),
                           description.computer_count, MUSTER_MODULE_MAX_COMPUTERS);
      })
      .and_then([&] { return check_computer_names(description); });
}

template <class Header>
bool read_header(std::istream& file, std::uint64_t at, Header& header) {
  return !file.seekg(static_cast<std::streamoff>(at))
              .read(reinterpret_cast<char*>(&header), sizeof header)
              .fail();
}

// The system's loader would map the missing part, and the process die on touching it.
bool is_cut_short(const std::filesystem::path& path, std::uintmax_t size) {
  std::ifstream file(path, std::ios::binary);
  ElfW(Ehdr) header{};
  ElfW(Phdr) segment{};
  if (!read_header(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_phentsize != sizeof segment) {
    return false;
  }
  for (std::size_t index = 0; index < header.e_phnum; ++index) {
    if (!read_header(file, header.e_phoff + index * sizeof segment, segment)) return true;
    if (segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > size) return true;
  }
  return false;
}

Result<SharedModule> open_library(const std::filesystem::path& path) {
  std::error_code error;
  // Absolute, so that the system's folders are never searched for it.
  const std::filesystem::path file = std::filesystem::canonical(path, error);
  if (error) return fail("{}", error.message());
  if (!std::filesystem::is_regular_file(file, error)) return fail("it is not a file");
  if (is_cut_short(file, std::filesystem::file_size(file, error)))
    return fail("the file is cut short; copy or build it again");
  void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the C libraries of Linux keep it for each thread.
  if (handle == nullptr) return fail("{}", printable(dlerror()));
  std::shared_ptr<void> code(handle, dlclose);
  const auto describe = reinterpret_cast<decltype(&muster_module_describe)>(dlsym(handle, entry_point));
  if (describe == nullptr)
    return fail("it does not export {}; define that, from muster_module.h", entry_point);
  return Module::adopt(describe(), std::move(code));
}

}  // namespace

Result<SharedModule> Module::open(const std::filesystem::path& path) {
  auto opened = open_library(path);
  if (!opened) return fail("cannot load the module {}: {}", printable(path.string()), opened.error().message);
  return opened;
}

Result<SharedModule> Module::adopt(const muster_module* description, std::shared_ptr<void> code) {
  if (description == nullptr) return fail("{} returned null", entry_point);
  if (description->interface_version != MUSTER_MODULE_INTERFACE) {
    return fail(
        "it has interface version {}, and this release loads version {}; build it with this release's "
        "muster_module.h",
        description->interface_version, int{MUSTER_MODULE_INTERFACE});
  }
  if (description->size < first_module_size)
    return fail("its 'size' is {}; set it to sizeof(muster_module)", description->size);
  // What was added to the struct after the module was built stays null.
  muster_module known{};
  std::memcpy(&known, description, std::min(description->size, sizeof known));
  if (const auto sound = check_description(known); !sound) return pass_on(sound);
  return SharedModule(new Module(known, std::move(code)));
}

Result<> Module::check_computer(std::string_view player) const {
  if (std::ranges::count(computers(), player) > 0) return {};
  if (computers().empty()) return fail("the module of {} has no computer players", game());
  return fail("{} has no computer player '{}'; it has: {}", game(), printable(player, 80),
              fmt::join(computers(), ", "));
}

Result<> Module::verdict(std::string_view function, const char* failure) const {
  if (failure == nullptr) return {};
  const std::string_view cause(failure, strnlen(failure, max_failure_bytes + 1));
  return fail("the module of {} failed in {}: {}", game(), function, printable(cause, max_failure_bytes));
}

}  // namespace muster::module
