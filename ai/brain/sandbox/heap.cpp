#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/state.hpp"

namespace muster::ai::brain {
namespace {

// Lua shares equal strings up to this length, so whether one is allocated depends on the collector.
constexpr std::size_t longest_shared_string = 40;

void note_string(SandboxState& state, std::size_t size) {
  Heap& heap = state.heap;
  heap.last_string_size = size;
  if (heap.string_overhead == 0) return;
  const std::size_t length = size - heap.string_overhead;
  if (length > longest_shared_string)
    state.run.spent += static_cast<std::int64_t>(length / bytes_per_instruction);
  if (length > state.options.limits.string_bytes) {
    heap.overlong_string = length;
    state.run.next_review = 0;
    lua_sethook(state.lua.get(), lua_gethook(state.lua.get()), LUA_MASKCOUNT, 1);
  }
}

// Tables and userdata are never resized, so a number can follow their last byte.
void* allocate_numbered(Heap& heap, std::size_t size) {
  auto* block = static_cast<char*>(std::malloc(size + sizeof heap.objects_made));
  if (block) std::memcpy(block + size, &heap.objects_made, sizeof heap.objects_made);
  ++heap.objects_made;
  return block;
}

// A refusal gives Lua no chance to say where the script was, and at the limit would have it collect
// everything again and again. So this grants up to twice the limit, and the next review collects and judges.
void* allocate(void* context, void* block, std::size_t old_size_or_type, std::size_t size) {
  SandboxState& state = *static_cast<SandboxState*>(context);
  Heap& heap = state.heap;
  const std::size_t others = heap.used - (block ? old_size_or_type : 0);
  if (size == 0) {
    std::free(block);
    heap.used = others;
    return nullptr;
  }

  const int type = block ? LUA_TNONE : static_cast<int>(old_size_or_type);
  void* granted = nullptr;
  if (size <= 2 * state.options.limits.memory - others) {
    granted = type == LUA_TTABLE || type == LUA_TUSERDATA ? allocate_numbered(heap, size)
                                                          : std::realloc(block, size);
  }
  if (!granted) {
    heap.refused = true;
    state.run.next_review = 0;
    return nullptr;
  }

  heap.used = others + size;
  if (type == LUA_TTABLE) heap.table_size = size;
  if (type == LUA_TSTRING) note_string(state, size);
  if (Profile* profile = state.options.profile)
    profile->peak_memory = std::max(profile->peak_memory, heap.used);
  return granted;
}

int measure_string_overhead(lua_State* lua) {
  Heap& heap = state_of(lua).heap;
  const std::string sample(2 * longest_shared_string, ' ');
  push_text(lua, sample);
  heap.string_overhead = heap.last_string_size - sample.size();
  return 0;
}

}  // namespace

lua_State* new_metered_lua(SandboxState& state) {
  state.lua.reset(lua_newstate(allocate, &state));
  lua_State* lua = state.lua.get();
  if (!lua) throw std::bad_alloc{};
  *static_cast<SandboxState**>(lua_getextraspace(lua)) = &state;
  lua_pushcfunction(lua, measure_string_overhead);
  if (lua_pcall(lua, 0, 0, 0) != LUA_OK) throw std::bad_alloc{};
  return lua;
}

std::uint64_t birth_number(lua_State* lua, int index) {
  // A table's address is that of its block, and a userdata's bytes are the end of theirs.
  const std::size_t size = lua_istable(lua, index) ? state_of(lua).heap.table_size : lua_rawlen(lua, index);
  std::uint64_t number = 0;
  std::memcpy(&number, static_cast<const char*>(lua_topointer(lua, index)) + size, sizeof number);
  return number;
}

}  // namespace muster::ai::brain
