#include <algorithm>
#include <charconv>
#include <string>

#include "ai/brain/package/layout.hpp"
#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t deepest_require = 32;

class Loading {
 public:
  Loading(std::vector<std::string>& chain, const std::string& path) : chain_{chain} {
    chain_.push_back(path);
  }
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;
  ~Loading() { chain_.pop_back(); }

 private:
  std::vector<std::string>& chain_;
};

void push_compiled(lua_State* lua, std::string_view path, std::string_view source) {
  source = without_bom(source);
  charge(lua, std::ssize(source));
  const std::string name = fmt::format("@{}", path);
  const int status = luaL_loadbufferx(lua, source.data(), source.size(), name.c_str(), "t");
  review_limits(lua);
  if (status != LUA_OK) lua_error(lua);
}

// Pushes the one value that the file returns.
void run_file(lua_State* lua, const std::string& path, std::string_view module) {
  push_compiled(lua, path, state_of(lua).options.package->files().at(path));
  const Loading loading{state_of(lua).loading, path};
  push_text(lua, module);
  lua_call(lua, 1, 1);
}

// The upvalue holds what each module returned.
int require_module(lua_State* lua) {
  const std::string_view name = check_text(lua, 1);
  lua_settop(lua, 1);
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;

  const SandboxState& state = state_of(lua);
  const std::optional<std::string> path = module_path(name);
  if (!path) {
    fail(lua,
         "require: '{}' is not a module's name, which is up to 64 lower-case letters, digits, _ and dots",
         one_line(name, 96));
  }
  if (!state.options.package->files().contains(*path))
    fail(lua, "require: there is no {} in the package", *path);
  if (auto link = std::ranges::find(state.loading, *path); link != state.loading.end()) {
    std::string circle;
    for (; link != state.loading.end(); ++link) circle += *link + " -> ";
    fail(lua, "require: modules need each other: {}{}", circle, *path);
  }
  if (state.loading.size() > deepest_require)
    fail(lua, "require: more than {} modules deep", deepest_require);

  run_file(lua, *path, name);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, lua_upvalueindex(1));
  return 1;
}

// From Lua's `name:line: what`, in which a long name is cut short.
Fault fault_of_complaint(const std::string& path, std::string_view complaint) {
  Fault fault{.file = path, .key = {}, .message = std::string{complaint}};
  const std::size_t colon = complaint.find(':');
  const std::size_t text = complaint.find(": ");
  if (colon < text && text != std::string_view::npos &&
      std::from_chars(complaint.data() + colon + 1, complaint.data() + text, fault.line).ec == std::errc{}) {
    fault.message = complaint.substr(text + 2);
  }
  return fault;
}

}  // namespace

void push_entry(lua_State* lua) {
  const std::string& entry = state_of(lua).options.package->manifest().entry;
  run_file(lua, entry, entry);
  if (!lua_istable(lua, -1)) fail(lua, "{}: the script must end by returning a table of hooks", entry);
}

void open_modules(lua_State* lua) {
  lua_newtable(lua);
  lua_pushcclosure(lua, guarded<require_module>, 1);
  lua_setglobal(lua, "require");
}

Faults compile_faults(const Files& files) {
  Faults faults;
  for (const auto& file : files) {
    const std::string& path = file.first;
    if (!is_lua(path) || is_precompiled(file.second)) continue;
    // It needs no package, since nothing runs.
    Sandbox sandbox{{.package = nullptr}};
    const auto compiled =
        sandbox.run_phase("compiling", [&](lua_State* lua) { push_compiled(lua, path, file.second); });
    if (!compiled) faults.push_back(fault_of_complaint(path, compiled.error().message));
  }
  return faults;
}

}  // namespace muster::ai::brain
