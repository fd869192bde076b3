#pragma once

#include <filesystem>

#include "cli/admin/options.hpp"
#include "cli/flags/serve.hpp"

namespace muster::cli::flags {

// A verb whose flags fill in the fields of a request.
class AdminVerb {
 public:
  AdminVerb(Verbs& verbs, CLI::App& family, const std::string& name, const std::string& help)
      : options(verbs.keep<AdminOptions>()), app(verbs.add(family, name, help, options)) {
    note_json(app, options.json);
    options.request["verb"] = name;
    add_config(app, options.sources, "The server's config, if that names its data directory");
    const auto take = [&chosen = options](const std::string& path) {
      chosen.sources.flags["data_dir"] = {path};
    };
    app.add_option_function<std::string>("--data-dir", take,
                                         "The server's [~/.local/share/muster, or /var/lib/muster]")
        ->type_name("DIR");
  }

  // `convert` makes the field's value of the text, or throws.
  CLI::Option* text(
      const std::string& flag, const char* field, const std::string& help,
      const std::function<Json(const std::string&)>& convert = [](const std::string& word) { return word; }) {
    const auto take = [&request = options.request, field, convert](const std::string& word) {
      request[field] = convert(word);
    };
    return app.add_option_function<std::string>(flag, take, help);
  }

  CLI::Option* toggle(const std::string& flag, const char* field, const std::string& help) {
    return app.add_flag_callback(flag, [&request = options.request, field] { request[field] = true; }, help);
  }

  void count(const std::string& flag, const char* field, std::uint32_t least, std::uint32_t most,
             const std::string& help) {
    text(flag, field, help, [=](const std::string& word) {
      const auto number = hosting::read_count(word, least, most);
      require(number, flag);
      return *number;
    })->type_name("N");
  }

  void reason() { text("--reason", "reason", "What they are told"); }

  void search(const std::string& help) {
    text("search", "search", help);
    count("--limit", "limit", 1, 1000, "At most this many [50]");
    count("--offset", "offset", 0, 1'000'000'000, "After passing over this many [0]");
  }

  AdminOptions& options;
  CLI::App& app;
};

inline void add_admin(Verbs& verbs) {
  CLI::App& family = verbs.add_family("admin", "Look after a running server");
  const auto verb = [&](const std::string& name, const std::string& help) {
    return AdminVerb(verbs, family, name, help);
  };
  verb("status", "Show how the server is doing");
  verb("rooms", "List the rooms");
  verb("clients", "List who is connected");
  verb("metrics", "Print the metrics");

  AdminVerb say = verb("say", "Send a line of chat to every room");
  say.text("text", "text", "The line, in quotes")->required();
  say.text("--room", "room", "To this room only")->type_name("NAME");

  AdminVerb kick = verb("kick", "Put somebody out");
  kick.text("who", "who", "A name or a key")->required();
  kick.reason();

  const std::string target = "A name, a key, an address, or a network such as 192.0.2.0/24";
  AdminVerb ban = verb("ban", "Put somebody out and keep them out");
  ban.text("who", "who", target)->required();
  ban.reason();
  ban.text("--for", "seconds", "Such as 30m, 12h or 7d [for ever]",
           [](const std::string& word) {
             const auto length = parse_ban_length(word);
             require(length, "--for");
             return length->count();
           })
      ->type_name("TIME");
  verb("unban", "Lift a ban").text("who", "who", target)->required();
  verb("bans", "List the bans in force");

  AdminVerb close = verb("close", "End a room and its match");
  close.text("room", "room", "Its name")->required();
  close.reason();

  AdminVerb drain = verb("drain", "Begin no more matches, and let those that run finish");
  CLI::Option* const wait =
      drain.app.add_flag("--wait", drain.options.wait, "Return when the last has finished");
  CLI::Option* const then_exit = drain.toggle("--exit", "exit", "Have the server exit then");
  drain.toggle("--cancel", "cancel", "Take new matches again")->excludes(wait, then_exit);

  verb("reload", "Read the config, certificate, maps, rules and brains again");
  verb("backup", "Copy the key, database, content, brains and pinned replays")
      .text("directory", "directory",
            "A new one, which the server must be able to write [DATA-DIR/backups/TIME]",
            [](const std::string& path) {
              require(!path.empty(), "the directory's name is empty");
              return std::filesystem::absolute(path).string();
            });

  const std::string replay = "A file's name, or a match's id";
  verb("pin", "Keep a replay for good").text("replay", "replay", replay)->required();
  verb("unpin", "Leave a replay to retention again").text("replay", "replay", replay)->required();
  verb("pins", "List the pinned replays");

  AdminVerb players = verb("players", "List the players who have been here, with their ratings");
  players.search("A part of a name, or the start of a key");
  players.toggle("--by-rating", "by_rating", "The best first, and not the latest");
  verb("history", "List the finished matches, newest first")
      .search("A player, a room, a career's id, or the start of a match's");

  verb("careers", "List the careers, the last changed first")
      .search("A part of its name or a player's, or the start of its id or a key");
  AdminVerb save = verb("export-career", "Save a career in a file, which its players can import");
  save.text("career", "career", "Its id")->required();
  save.app.add_option("file", save.options.file, "Such as theirs.mcareer")->required();
  verb("remove-career", "Delete a career for good").text("career", "career", "Its id")->required();
}

}  // namespace muster::cli::flags
