// The requests of muster_career.h.
#include <cstddef>
#include <string>

#include <muster_career.h>

#include "client-lib/c_request.hpp"
#include "client-lib/config.hpp"

namespace muster::client {
namespace {

constexpr std::size_t first_new_career_size = offsetof(muster_new_career, seed) + sizeof(uint64_t);

template <class Fill>
muster_status ask_about_careers(muster_client* handle, std::uint32_t* number, Fill fill) noexcept {
  return ask_lobby(handle, number, [&](v1::LobbyRequest& out) { return fill(*out.mutable_career()); });
}

Result<> copy_career_id(const char* career, std::string& out) {
  return copy_text("the career's id", career, protocol::max_name_bytes, out);
}

Result<> copy_new_career(const muster_new_career& given, v1::NewCareer& out) {
  const auto wish = read_sized(given, first_new_career_size, "muster_new_career");
  if (!wish) return pass_on(wish);
  out.set_seed(wish->seed);
  constexpr std::size_t most = protocol::max_name_bytes;
  return copy_text("the campaign's name", wish->campaign, most, *out.mutable_campaign())
      .and_then([&] { return copy_text("the career's name", wish->name, most, *out.mutable_name()); })
      .and_then(
          [&] { return copy_text("the battle set", wish->battle_set, most, *out.mutable_battle_set()); });
}

Result<> copy_enlistment(const char* career, const char* key, v1::Enlistment& out) {
  return copy_career_id(career, *out.mutable_id())
      .and_then([&] { return protocol::Fingerprint::parse(key != nullptr ? key : ""); })
      .map([&](const protocol::Fingerprint& parsed) { out.set_key(parsed.hex()); });
}

}  // namespace
}  // namespace muster::client

using muster::client::ask_about_careers;
using muster::client::copy_career_id;
using muster::v1::CareerRequest;

extern "C" {

muster_status muster_career_list(muster_client* client, uint32_t* request) {
  return ask_about_careers(client, request, [](CareerRequest& out) { out.set_list(true); });
}

muster_status muster_career_begin(muster_client* client, const muster_new_career* wish, uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) -> muster::Result<> {
    if (wish == nullptr) return muster::fail("the new career is null");
    return muster::client::copy_new_career(*wish, *out.mutable_begin());
  });
}

muster_status muster_career_show(muster_client* client, const char* career, uint32_t* request) {
  return ask_about_careers(client, request,
                           [&](CareerRequest& out) { return copy_career_id(career, *out.mutable_show()); });
}

muster_status muster_career_change(muster_client* client, const char* career, const void* command,
                                   size_t size, uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    muster::v1::CareerChange& change = *out.mutable_change();
    return copy_career_id(career, *change.mutable_id()).and_then([&] {
      return muster::client::copy_bytes("the command", {command, size}, muster::protocol::max_message_bytes,
                                        *change.mutable_command());
    });
  });
}

muster_status muster_career_accept(muster_client* client, const char* invitation, uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    return muster::client::copy_text("the invitation", invitation, muster::protocol::max_name_bytes,
                                     *out.mutable_accept());
  });
}

muster_status muster_career_enlist(muster_client* client, const char* career, const char* key,
                                   uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    return muster::client::copy_enlistment(career, key, *out.mutable_enlist());
  });
}

muster_status muster_career_dismiss(muster_client* client, const char* career, const char* key,
                                    uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    return muster::client::copy_enlistment(career, key, *out.mutable_dismiss());
  });
}

muster_status muster_career_leave(muster_client* client, const char* career, uint32_t* request) {
  return ask_about_careers(client, request,
                           [&](CareerRequest& out) { return copy_career_id(career, *out.mutable_leave()); });
}

muster_status muster_career_export(muster_client* client, const char* career, uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    return copy_career_id(career, *out.mutable_export_file());
  });
}

muster_status muster_career_import(muster_client* client, const void* file, size_t size, uint32_t* request) {
  return ask_about_careers(client, request, [&](CareerRequest& out) {
    return muster::client::copy_bytes("the career's file", {file, size},
                                      muster::protocol::max_career_file_bytes, *out.mutable_import_file());
  });
}

}  // extern "C"
