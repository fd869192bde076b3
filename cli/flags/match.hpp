#pragma once

#include "cli/flags/module.hpp"
#include "cli/flags/readers.hpp"
#include "cli/match/options.hpp"

namespace muster::cli::flags {

inline void add_local_match(CLI::App& verb, MatchOptions& options, PeerSeats peer_seats) {
  add_match_flags(verb, options.match, peer_seats);
  add_count<Tick>(verb, "--ticks", options.ticks, 1, max_ticks, "End the match at this tick");
  add_text(verb, "--record", options.record, "Write the replay here")->type_name("FILE");
  add_brains_dir(verb, options.match.data_dir);
  verb.footer("--map, --rules and --mission also take the path of a .yaml file.");
}

inline void add_pictures(CLI::App& verb, PictureFlags& pictures) {
  CLI::Option* const directory =
      add_text(verb, "--pictures", pictures.directory, "Draw the match into PNG files here")
          ->type_name("DIR");
  add_count<Tick>(verb, "--picture-every", pictures.every, 1, max_ticks, "Ticks between pictures [1800]")
      ->needs(directory);
  add_picture_size(verb, "--picture-size", pictures.size)->needs(directory);
}

inline void add_match(Verbs& verbs) {
  auto& match = verbs.keep<MatchOptions>();
  const auto check = [&] { require_no_human(match.match); };
  CLI::App& verb = verbs.add("match", "Play computers against each other, as fast as it can", match, check);
  CLI::Option* const module = add_module(verb, match.match.module);
  add_local_match(verb, match, PeerSeats::refused);
  add_text(verb, "--shadow", match.shadow, "Compare this brain's orders with each built-in seat's")
      ->type_name("PACKAGE");
  verb.add_flag("--log", match.log, "Print what the brains print and say");
  add_pictures(verb, match.pictures);
  for (const char* const of_frontline :
       {"--map", "--mission", "--option", "--rules", "--shadow", "--pictures"}) {
    if (CLI::Option* const option = verb.get_option_no_throw(of_frontline)) module->excludes(option);
  }
}

inline void add_loopback(Verbs& verbs) {
  auto& loopback = verbs.keep<LoopbackOptions>();
  const auto check = [&] {
    require(!loopback.corrupt_at || loopback.corrupt_at <= loopback.ticks.value_or(max_ticks),
            "--corrupt-at: the match ends before that tick");
  };
  CLI::App& verb =
      verbs.add("loopback", "Test a server and its clients over UDP on this machine", loopback, check);
  add_local_match(verb, loopback, PeerSeats::allowed);
  add_room_flags(verb, loopback.match);
  add_feed(verb, loopback.feed, "What the players follow [lockstep]");
  add_speed(verb, loopback.speed);
  add_count<std::uint32_t>(verb, "--watchers", loopback.watchers, 0, max_watchers,
                           "Clients that only watch, on records and in lockstep by turns [0]");
  LinkFaults& faults = loopback.faults;
  add_amount(verb, "--loss", faults.loss_percent, 0, 100, "Datagrams dropped, each way")
      ->type_name("PERCENT");
  add_amount(verb, "--delay", faults.delay_ms, 0, 2000, "Added each way")->type_name("MS");
  add_amount(verb, "--jitter", faults.jitter_ms, 0, 2000, "The delay varies by up to this much")
      ->type_name("MS");
  add_count<std::uint32_t>(verb, "--max-payload", faults.max_payload, 1, 65'507,
                           "Drop larger datagrams, as a VPN may")
      ->type_name("BYTES");
  add_count<Tick>(verb, "--corrupt-at", loopback.corrupt_at, 1, max_ticks,
                  "Change the first client's state at this tick");
  add_text(verb, "--desync-dir", loopback.desync_dir, "Save desync reports here")->type_name("DIR");
  add_log_level(verb, loopback.log_level);
}

}  // namespace muster::cli::flags
