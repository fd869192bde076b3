// The fixture that has every key of the mission format.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "games/frontline/content/library.hpp"
#include "games/frontline/mission/compiler.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/files.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::mission {

inline const std::string& every_key() {
  static const std::string text =
      test::must(read_file(MUSTER_FIXTURES "/mission-1.yaml", max_content_file_bytes));
  return text;
}

inline const ContentLibrary& with_every_key() {
  static const ContentLibrary library = [] {
    ContentLibrary built_in;
    built_in.add(ContentKind::mission, "sample", {"sample.yaml", every_key()});
    return built_in;
  }();
  return library;
}

inline ContentSource sample_files() {
  return std::bind_front(&ContentLibrary::find, &with_every_key());
}

inline const Source& sample_source() {
  static const Source source = test::must(read_source(sample_files(), "sample"));
  return source;
}

inline v1::Sortie sortie_for(std::uint32_t players) {
  v1::Sortie sortie;
  sortie.set_format(sortie_format);
  for (std::uint32_t seat = 0; seat < players; ++seat) {
    v1::RosterMember& member = *sortie.add_roster();
    member.set_name("Crew");
    member.set_seat(seat);
    *member.mutable_loadout() =
        stock_loadout(*find_chassis(sample_source().mission_rules.equipment, "lancer"));
  }
  return sortie;
}

}  // namespace muster::frontline::mission
