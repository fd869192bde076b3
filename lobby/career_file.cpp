#include "lobby/career_file.hpp"

#include <algorithm>
#include <utility>

#include "lobby/v1/career_file.pb.h"
#include "protocol/compression.hpp"
#include "protocol/content.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::lobby {
namespace {

Result<v1::CareerFile> unwrap_career(BytesView file) {
  constexpr std::size_t digest_at = career_magic.size() + sizeof career_file_version;
  constexpr std::size_t body_at = digest_at + protocol::digest_bytes;
  if (file.size() < digest_at || !file.starts_with(career_magic) ||
      file.size() > protocol::max_career_file_bytes)
    return fail("that is not a career's file");
  if (const auto version = read_little_endian<std::uint32_t>(file, career_magic.size());
      version != career_file_version) {
    return fail("the file is in career format {}, and this server reads format {}; upgrade it", version,
                career_file_version);
  }
  const bool whole = file.size() >= body_at && file.substr(digest_at, protocol::digest_bytes) ==
                                                   protocol::digest_of(file.substr(body_at));
  auto body = whole ? protocol::parse<v1::CareerFile>(file.substr(body_at)) : std::nullopt;
  if (!body) return fail("the career's file is damaged; export it again");
  return std::move(*body);
}

Result<> invite_players_of(const v1::CareerFile& file, Career& career) {
  if (std::cmp_greater(file.players_size(), career.summary.progress().places()))
    return fail("the file has more players than its campaign has places");
  for (const v1::CareerPlayer& listed : file.players()) {
    v1::CareerPlayer& player = *career.summary.add_players();
    if (listed.key().empty()) continue;
    const auto key = protocol::Fingerprint::parse(listed.key());
    if (!key || career.place_of(*key)) return fail("the file's list of players is damaged");
    player.set_key(key->hex());
    player.set_name(printable(listed.name(), protocol::max_name_bytes));
    player.set_invited(true);
  }
  return {};
}

// Whoever has the file but neither a key nor a name from it is most likely its first player on a new machine.
void make_room_for(const Person& importer, Career& career) {
  auto& players = *career.summary.mutable_players();
  const bool known = std::ranges::any_of(players, [&](const v1::CareerPlayer& player) {
    return player.key() == importer.key.hex() || lower_case(player.name()) == lower_case(importer.name);
  });
  if (!known && !players.empty()) players.begin()->Clear();
}

}  // namespace

Bytes export_career(const Career& career, std::string_view game) {
  v1::CareerFile file;
  file.set_game(std::string(game));
  file.set_name(career.name());
  *file.mutable_players() = career.summary.players();
  file.set_state(career.packed);
  const Bytes body = file.SerializeAsString();
  Bytes bytes(career_magic);
  append_little_endian(bytes, career_file_version);
  return bytes + protocol::digest_of(body) + body;
}

Result<> import_career(BytesView file, std::string_view game, const protocol::Campaigns& campaigns,
                       const Person& importer, Career& career) {
  const auto body = unwrap_career(file);
  if (!body) return pass_on(body);
  if (body->game() != game) {
    return fail("the career is of the game {}, and the server plays {}",
                printable(body->game(), protocol::max_name_bytes), game);
  }
  career.summary.set_name(body->name());
  return check_name("career's name", body->name())
      .and_then([&] { return protocol::decompress(body->state(), Career::max_state_bytes); })
      .and_then([&](const Bytes& state) { return career.take_state(campaigns, state); })
      .and_then([&] { return invite_players_of(*body, career); })
      .and_then([&] {
        make_room_for(importer, career);
        return career.admit(importer);
      });
}

}  // namespace muster::lobby
