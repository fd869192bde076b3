#pragma once

#include "cli/flags/readers.hpp"
#include "cli/serve_options.hpp"
#include "protocol/identity.hpp"

namespace muster::cli::flags {

inline void add_served_page(CLI::App& verb, ServeOptions& serve) {
  CLI::Option* const certificate =
      add_text(verb, "--certificate", serve.certificate, "Serve the page over TLS, with this PEM chain")
          ->type_name("FILE");
  CLI::Option* const key =
      add_text(verb, "--certificate-key", serve.certificate_key, "Its private key")->type_name("FILE");
  certificate->needs(key);
  key->needs(certificate);
  verb.add_option("--origin", serve.origins, "Another origin of the page, such as https://play.example.org")
      ->allow_extra_args(false)
      ->type_name("URL");
  verb.add_flag("--no-page", serve.no_page, "Open no TCP port")->excludes(certificate);
  add_page_dir(verb, serve.page_dir);
}

inline void add_serve(Verbs& verbs) {
  auto& serve = verbs.keep<ServeOptions>();
  serve.program = verbs.program();
  CLI::App& verb = verbs.add("serve", "Host matches until stopped", serve, [&] {
    for (const std::string& key : serve.casters) require(protocol::Fingerprint::parse(key), "--caster");
  });
  add_data_dir(verb, serve.data_dir, "Holds the server's key, replays and content");
  verb.add_option("--bind", serve.bind, "The IPv4 address to listen on [0.0.0.0]")->type_name("ADDR");
  add_count<std::uint16_t>(verb, "--port", serve.port, 0, 65535,
                           "The UDP and TCP port; 0 picks a free one [27420]");
  verb.add_flag("--demo", serve.demo, "Keep a computer-only match running in the room 'demo'");
  add_speed(verb, serve.speed);
  add_watcher_delay(verb, serve.watcher_delay_s, "Keep every room's watchers at least this far behind [0]");
  verb.add_option("--caster", serve.casters, "The fingerprint of a key that watches without delay")
      ->allow_extra_args(false)
      ->type_name("HEX");
  add_count<std::uint32_t>(verb, "--stand-in-after", serve.stand_in_after_s, 0, 86'400,
                           "Until a computer holds an absent player's seat; 0 is never [30]")
      ->type_name("SECONDS");
  add_count<std::uint32_t>(verb, "--keep-replays-days", serve.keep_replays_days, 0, 36'500,
                           "Remove older replays; 0 keeps them for ever [0]");
  add_count<std::uint32_t>(verb, "--keep-replays-mb", serve.keep_replays_mb, 0, 1'000'000'000,
                           "Remove the oldest replays past this size; 0 is no limit [10000]");
  add_served_page(verb, serve);
  add_log_level(verb, serve.log_level);
}

}  // namespace muster::cli::flags
