#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/lobby/commands.hpp"
#include "cli/lobby/input_lines.hpp"
#include "cli/lobby/lobby_text.hpp"
#include "client-lib/peer.hpp"

namespace muster::cli {

struct ConsoleOptions {
  // Stays after the end, whatever the room and the input.
  bool stays = false;
  // Somebody other than the reader of the input may ask for a rematch.
  bool has_page = false;
  // Readies itself, and follows a rematch that another has opened.
  bool automatic = false;
  // As it was given, for telling friends.
  std::string server{};
};

// The lobby in a terminal: shows the room as it changes, and carries out lines of input. It takes one line
// at a time, and the next only once that one has been answered, so that a script needs no sleeps.
class LobbyConsole {
 public:
  using Show = std::function<void(std::string_view line)>;

  LobbyConsole(int input, ConsoleOptions options, Show show);

  // For the peer's after_event. Its stays_after_end must be set, since leaving is decided here.
  void note(const muster_event& event, client::Peer& peer);
  // Call it by turns with the peer's pump().
  void serve(client::Peer& peer);
  // A line that rewrites itself would wipe out what they type.
  bool somebody_types() const { return input_.is_terminal() && (in_lobby_ || has_read_); }

 private:
  void note_room(const muster_room& room, client::Peer& peer);
  void note_answer(const muster_answer& answer);
  void note_end(const muster_ended& ended, client::Peer& peer);
  void note_career_answer(const muster_career_answer& answer, std::string_view command);
  void follow_mission(const muster_room& room, client::Peer& peer);
  bool awaits_career(const muster_room& room, const client::Peer& peer) const;
  void show_changes(const muster_room& room);
  void show_block(std::string_view lines);
  void obey(const std::string& line, client::Peer& peer);
  bool is_waiting(const client::Peer& peer);

  InputLines input_;
  ConsoleOptions options_;
  Show show_;
  std::vector<RoomLine> shown_;
  bool in_lobby_ = false;
  bool has_read_ = false;
  bool link_up_ = true;
  bool quitting_ = false;

  Sequel awaited_;
  bool moving_on_ = false;
  std::uint32_t readying_ = 0;
  bool unready_by_hand_ = false;

  std::string briefed_mission_;
  bool debriefed_ = false;
  bool leaves_after_debriefing_ = false;
  // Of the career, after a change of ours.
  std::uint32_t awaited_revision_ = 0;
};

}  // namespace muster::cli
