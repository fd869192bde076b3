/* The lobby of the Muster client library: finding servers and rooms, and all that people do in a room besides
 * playing. docs/client-lobby.md is the guide, and docs/lobby.md gives the rules.
 *
 * Every text that the library hands over is safe to print and never null, unless its comment says so. Lists
 * are arrays of pointers, so that later releases can add fields to their elements. */
#ifndef MUSTER_LOBBY_H
#define MUSTER_LOBBY_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <muster.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In muster_career.h. */
struct muster_career;

/* ---- A room ---- */

typedef enum muster_phase {
  MUSTER_PHASE_SETUP = 0,
  MUSTER_PHASE_COUNTDOWN = 1,
  MUSTER_PHASE_LOADING = 2,
  MUSTER_PHASE_RUNNING = 3,
  MUSTER_PHASE_PAUSED = 4,   /* No frames come. */
  MUSTER_PHASE_RESUMING = 5, /* Counting down to the end of a pause. */
  MUSTER_PHASE_OVER = 6
} muster_phase;

typedef struct muster_member {
  size_t size;
  uint32_t id; /* Stays with a key for as long as the room does. Never 0. */
  const char* name;
  const char* key; /* A fingerprint in hexadecimal. */
  int32_t seat;    /* MUSTER_NONE for a watcher. */
  int32_t connected;
  int32_t ready;
  int32_t loaded;
  int32_t owner;
  int32_t referee;
  int32_t rated; /* 0 until they have finished a rated match. */
  int32_t rating;
  uint32_t pauses_left;
  uint32_t pause_seconds_left;
} muster_member;

/* One level of one computer player. */
typedef struct muster_computer {
  size_t size;
  const char* player; /* For muster_seat.player. */
  const char* name;
  const char* level;
  const char* version; /* This and the digest are a package's; else empty. */
  const char* digest;
  int32_t full_awareness; /* It sees through the fog. */
} muster_computer;

typedef struct muster_room_seat {
  size_t size;
  const muster_seat* settings;     /* An element of muster_room.match->seats. */
  const muster_member* holder;     /* Null if the seat is open, or a computer's. */
  const muster_computer* computer; /* Null for a human's seat. */
  const char* reserved_for;        /* A fingerprint, or empty. */
} muster_room_seat;

typedef enum muster_motion {
  MUSTER_MOTION_KICK = 1,
  MUSTER_MOTION_PAUSE = 2,    /* A pause that costs nobody's budget; during a pause, its end. */
  MUSTER_MOTION_SURRENDER = 3 /* Only the caller's team votes, or hears of it. */
} muster_motion;

/* People are given by their muster_member.id. */
typedef struct muster_vote {
  size_t size;
  int32_t motion;  /* A muster_motion. */
  uint32_t member; /* Whom to kick. */
  uint32_t caller;
  const uint32_t* electorate;
  size_t electorate_count;
  const uint32_t* in_favour;
  size_t in_favour_count;
  const uint32_t* against;
  size_t against_count;
  uint32_t needed;
  uint32_t ms_left;
} muster_vote;

typedef struct muster_room {
  size_t size;
  const char* name;
  const char* match_id;
  int32_t phase;    /* A muster_phase. */
  uint32_t ms_left; /* Of the countdown, the loading or the pause, when this was sent. 0 for no deadline. */
  /* With every default filled in and the seed 0. A changed copy of either can be given back, with your own
   * `size`. */
  const muster_match* match;
  const muster_room_options* options;
  const muster_room_seat* const* seats;
  size_t seat_count;
  const muster_member* const* members; /* The players, the owner, you, and up to 32 others. */
  size_t member_count;
  const muster_member* you; /* One of them. */
  uint32_t watchers;
  int32_t has_password;
  int32_t standing;             /* The operator's room: it opens again after each match. */
  uint32_t paused_by;           /* A member's id; 0 after a vote. */
  const muster_vote* vote;      /* Null if there is none. */
  int32_t rematch_open;         /* muster_client_rematch() leads there. */
  const char* restart_match_id; /* The replay that the match is to go on from, or empty. */
  uint32_t restart_tick;
  const void* briefing; /* The game's own: what the players may read before the match. */
  size_t briefing_size;
  const struct muster_career* career; /* Null unless the match names one. */
} muster_room;

/* The state of the last MUSTER_EVENT_ROOM, or null. Unlike the rest of an event it stays valid until the next
 * MUSTER_EVENT_ROOM or MUSTER_EVENT_NEXT_MATCH, so a menu can be drawn from it at any time. */
const muster_room* muster_client_room(const muster_client* client);

/* ---- A server's rooms ---- */

typedef struct muster_server_info {
  size_t size;
  const char* name;
  const char* release;
  const char* game;
  uint32_t rules_version;
  uint32_t protocol_version;
  int32_t has_password;
  uint32_t rooms;
  uint32_t players;
  uint32_t watchers;
  int32_t accepts_rooms; /* 0 while it is full or draining. */
} muster_server_info;

typedef struct muster_room_summary {
  size_t size;
  const char* name;
  const char* match_id;
  int32_t phase; /* A muster_phase. */
  const char* map;
  const char* rules;
  uint32_t seats;
  uint32_t open_seats;
  uint32_t players;
  uint32_t watchers;
  int32_t has_password;
  int32_t standing;
  const char* mission;
  const char* game; /* Empty for the server's own. */
  uint32_t rules_version;
  int32_t has_career; /* Only the players of its career may take a seat. */
} muster_room_summary;

/* A map or a ruleset. */
typedef struct muster_content {
  size_t size;
  const char* name;
  const char* description;
  uint32_t seats; /* The most that a map takes; 0 for a ruleset. */
} muster_content;

typedef struct muster_mission {
  size_t size;
  const char* name; /* For muster_match.mission. */
  const char* title;
  const char* description;
  uint32_t players; /* The most that can play it. */
} muster_mission;

typedef struct muster_campaign {
  size_t size;
  const char* name;
  const char* title;
  const char* description;
  uint32_t players;
  const char* const* battle_sets; /* The first is the usual one. */
  size_t battle_set_count;
} muster_campaign;

typedef struct muster_directory {
  size_t size;
  const muster_server_info* server;
  int32_t may_create;
  const muster_room_summary* const* rooms; /* Open ones first. Fewer than server->rooms if they do not fit. */
  size_t room_count;
  const muster_content* const* maps;
  size_t map_count;
  const muster_content* const* rules;
  size_t rules_count;
  const muster_computer* const* computers;
  size_t computer_count;
  const muster_mission* const* missions;
  size_t mission_count;
  const muster_campaign* const* campaigns;
  size_t campaign_count;
} muster_directory;

/* ---- Requests ----
 * Each writes its number to *request, which may be null, and the next poll or flush sends it. Exactly one
 * MUSTER_EVENT_ANSWER with that number follows, unless you leave. If the link ends first, the answer is a
 * refusal, and the next room state shows whether it was done. The state that shows what was done comes before
 * the answer. Up to 64 may await their answers. Who may ask for what is the server's to judge. All but the
 * first need MUSTER_EVENT_JOINED. */

/* The server's rooms, and what a room may be made of. It may be called straight after opening. */
muster_status muster_client_list(muster_client* client, uint32_t* request);

/* Before the launch. With MUSTER_NONE you give up your seat and watch. */
muster_status muster_client_sit(muster_client* client, int32_t seat, uint32_t* request);

/* 0 is a choice like any other: set all four numbers. */
typedef struct muster_seat_choice {
  size_t size;
  int32_t seat; /* MUSTER_NONE for your own. */
  int32_t team; /* MUSTER_NONE leaves each of these as it is. */
  int32_t colour;
  int32_t start;
  const void* data; /* For muster_seat.data. Null leaves it as it is. */
  size_t data_size;
} muster_seat_choice;

muster_status muster_client_choose(muster_client* client, const muster_seat_choice* choice,
                                   uint32_t* request);
muster_status muster_client_ready(muster_client* client, int32_t ready, uint32_t* request);

/* Before the launch, for the owner or a referee. People keep their seats by number, and seed 0 keeps the
 * seed. */
muster_status muster_client_set_match(muster_client* client, const muster_match* match, uint32_t* request);
muster_status muster_client_set_options(muster_client* client, const muster_room_options* options,
                                        uint32_t* request);
/* Null or empty for none. */
muster_status muster_client_set_password(muster_client* client, const char* password, uint32_t* request);
/* Counts down although not everybody is ready. */
muster_status muster_client_start(muster_client* client, uint32_t* request);

/* For the owner or a referee. Both take a muster_member.id. */
muster_status muster_client_kick(muster_client* client, uint32_t member, uint32_t* request);
muster_status muster_client_give_ownership(muster_client* client, uint32_t member, uint32_t* request);

/* 0 resumes. */
muster_status muster_client_pause(muster_client* client, int32_t paused, uint32_t* request);
/* A muster_motion. The member matters to MUSTER_MOTION_KICK only. */
muster_status muster_client_call_vote(muster_client* client, int32_t motion, uint32_t member,
                                      uint32_t* request);
muster_status muster_client_vote(muster_client* client, int32_t in_favour, uint32_t* request);

/* After the end: opens the room again, and takes this client there with MUSTER_EVENT_NEXT_MATCH. If the room
 * is open already, or you are a watcher and must wait for that, *request is 0 and no answer comes. */
muster_status muster_client_rematch(muster_client* client, uint32_t* request);

/* Before the launch, for a referee. The key is a fingerprint; null or empty frees the seat. */
muster_status muster_client_reserve(muster_client* client, uint32_t seat, const char* key, uint32_t* request);
/* The match is to go on from a tick of one of the server's replays, whose settings it takes. */
muster_status muster_client_restart(muster_client* client, const char* match_id, uint32_t tick,
                                    uint32_t* request);

/* An encoded muster.v1.LobbyRequest, for a caller that relays them. The library numbers it. A rematch that is
 * asked for in this way opens the room, and leaves the client where it is. */
muster_status muster_client_request(muster_client* client, const void* message, size_t size,
                                    uint32_t* request);

/* ---- Finding servers ---- */

typedef struct muster_search muster_search;

typedef struct muster_query {
  size_t size;
  const char* server;  /* "HOST" or "HOST:PORT". Null asks the local network, by broadcast. */
  uint16_t lan_port;   /* For that. 0 means 27420. */
  int32_t broadcast;   /* Non-zero: `server` is one network's broadcast address, where many may answer. */
  uint32_t timeout_ms; /* At most 60,000. 0 means 1,000. */
} muster_query;

/* Nothing in it is authenticated. */
typedef struct muster_found {
  size_t size;
  const char* address; /* For muster_config.server. */
  uint32_t ping_ms;
  const muster_directory* directory; /* With the server and its rooms only. */
} muster_found;

/* Asks without connecting, and blocks: for one server until it has answered, and for a network all the time
 * allowed. It shares nothing with any client, so another thread may run it. A named server's silence is
 * MUSTER_ERROR_SYSTEM. *out is set as by muster_client_open(); close it either way. */
muster_status muster_search_run(const muster_query* query, muster_search** out);
/* Counts from 0, and is null past the last of up to 256. Valid until the search is closed. */
const muster_found* muster_search_found(const muster_search* search, size_t index);
const char* muster_search_error(const muster_search* search);
void muster_search_close(muster_search* search);

/* ---- The player's key ---- */

enum { MUSTER_FINGERPRINT_SIZE = 65 }; /* With its terminator. */

/* Writes the fingerprint of the key in a data directory, which is made on first use. On failure it writes the
 * cause instead, cut to fit, so give it more room than MUSTER_FINGERPRINT_SIZE. */
muster_status muster_player_key(const char* data_dir, char* out, size_t size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
