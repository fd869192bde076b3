/* What muster_client_open() is given: the server, the place in a room, and the match to make there. It is
 * part of muster.h, which has the calls and says how structs grow. */
#ifndef MUSTER_SETUP_H
#define MUSTER_SETUP_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* No seat, no team or no start: a watcher, a draw, or the server's choice. */
enum { MUSTER_NONE = -1 };

typedef enum muster_role {
  MUSTER_ROLE_ANY = 0, /* A seat if one is open, else watch. */
  MUSTER_ROLE_PLAYER = 1,
  MUSTER_ROLE_WATCHER = 2,
  MUSTER_ROLE_GIVEN_SEAT = 3, /* The one in muster_config.seat. */
  MUSTER_ROLE_LOBBY = 4       /* Joins no room: for muster_client_list(). */
} muster_role;

typedef enum muster_feed {
  MUSTER_FEED_LOCKSTEP = 0, /* Frames, for a caller that simulates. */
  MUSTER_FEED_RECORDS = 1,  /* Updates of a view, for one that does not. */
  /* Frames, and updates of a view of the rounds in flight, to check the simulation's against. */
  MUSTER_FEED_LOCKSTEP_WITH_ROUNDS = 2
} muster_feed;

typedef enum muster_view {
  MUSTER_VIEW_USUAL = 0, /* A player's own team's; everything for a watcher. */
  MUSTER_VIEW_EVERYTHING = 1,
  MUSTER_VIEW_TEAM = 2 /* The one in muster_config.view_team. */
} muster_view;

typedef struct muster_option {
  const char* name;
  const char* value;
} muster_option;

/* 0 is a team and a start like any other: set both. For plain seats, muster_match.humans is enough. */
typedef struct muster_seat {
  size_t size;
  const char* player;           /* "human", or one of the game's computer players. */
  int32_t team;                 /* From 0, or MUSTER_NONE. */
  int32_t start;                /* From 0, or MUSTER_NONE. */
  const muster_option* options; /* A computer player's. */
  size_t option_count;
  int32_t has_colour; /* With 0, the server chooses. */
  uint32_t colour;    /* From 0 to 31. */
  const void* data;   /* The game's own, from the seat's player: a faction, a loadout. Up to 1 KiB. */
  size_t data_size;
  const char* name; /* Who sits here. Set by the server. */
} muster_seat;

/* A game of your own. The server simulates it if it has a module for it, and relays it otherwise. */
typedef struct muster_terms {
  size_t size;
  const char* game;       /* 1 to 64 letters, digits, dots, dashes and underscores. */
  uint32_t rules_version; /* Copies of one version compute the same checksums. */
  uint32_t tick_us;       /* From 8,000 to 200,000. */
  const void* settings;   /* The game's own, up to 8 KiB. */
  size_t settings_size;
  const void* content_hash; /* Of the game's files, up to 64 bytes. A client that has another is refused. */
  size_t content_hash_size;
  uint32_t checksum_interval; /* In ticks. With 0, the server chooses. */
  int32_t input_every_tick;   /* Non-zero: see muster_client_set_input() and muster_frame.inputs. */
  /* Non-zero: the game answers MUSTER_EVENT_SAVE and loads snapshots. Otherwise whoever comes late runs the
   * match from tick 0. */
  int32_t snapshots;
  int32_t relayed; /* Set by the server: it simulates nothing, and the peers' majority judges. */
} muster_terms;

typedef struct muster_match {
  size_t size;
  const char* map; /* Null for the game's default; likewise the rules and the seats. */
  const char* rules;
  uint64_t seed;
  /* Its elements are seats->size apart, so read those of a room through muster_room.seats. */
  const muster_seat* seats;
  size_t seat_count;
  int32_t enforce_fog; /* Non-zero: players get their own team's records and nothing else. */
  uint32_t watcher_delay_s;
  const char* mission;          /* In place of a map. */
  const char* career;           /* A career's id, which dictates the mission, rules and options. */
  const muster_option* options; /* The game's own: a mission's difficulty, for one. */
  size_t option_count;
  const muster_terms* terms; /* Null for the server's own game. */
  size_t humans;             /* So many plain human seats are added after `seats`. */
} muster_match;

typedef enum muster_start {
  MUSTER_START_WHEN_FULL = 0, /* As soon as every human seat is taken. */
  MUSTER_START_WHEN_READY = 1 /* After a countdown, once every human seat is taken and ready. */
} muster_start;

typedef struct muster_room_options {
  size_t size;
  int32_t start; /* A muster_start. */
  /* Each seat's budget for a match. 0 means the usual 3 pauses and 120 s, and MUSTER_NONE none. */
  int32_t pauses;
  int32_t pause_seconds;
  int32_t refuse_orders_in_pause; /* With 0, they are applied on resuming. */
} muster_room_options;

/* Zero it, set its size and the server, and set what else you need. It is read during the call only. */
typedef struct muster_config {
  size_t size;
  const char* server; /* "HOST" or "HOST:PORT". */
  /* Holds the player's key, the keys of the servers met and a cache of their content. With null, the client
   * gets a new key and remembers nothing. */
  const char* data_dir;
  /* The fingerprint that the server must have. It replaces the one remembered. With null, the first key met
   * at an address is trusted and pinned. */
  const char* server_key;
  const char* name; /* Null lets the server choose; likewise the room. */
  const char* room;
  const muster_match* create; /* Makes the room first. */
  /* What the caller simulates. A room of another game refuses the client. So does one of another version,
   * unless it has a record feed to put the client on. Null takes both, and the content hash, from
   * create->terms, and without those skips the checks. */
  const char* game;
  uint32_t rules_version;
  int32_t role; /* A muster_role. */
  uint32_t seat;
  int32_t feed; /* A muster_feed. The server may choose another; muster_joined says. */
  int32_t view; /* A muster_view, for the record feed. */
  uint32_t view_team;
  /* For how long the client tries to get back to a server that it has lost. 0 means 120 s, and MUSTER_NONE
   * not at all. */
  int32_t reconnect_s;
  const char* server_password;             /* Null for none. Each is at most 128 bytes. */
  const char* room_password;               /* With `create`, the one that the room is to have. */
  const muster_room_options* room_options; /* With `create`. Null for the usual ones. */
  const void* content_hash;                /* As in muster_terms. */
  size_t content_hash_size;
  const void* seat_data; /* For muster_seat.data, if a seat is taken before the launch. */
  size_t seat_data_size;
  /* A file to play back in place of a server. Of the other fields, only what the caller simulates counts. */
  const char* replay;
  int32_t create_if_missing; /* Non-zero, with `create`: a room that has the name already is joined. */
  int32_t reserved;          /* 0. */
} muster_config;

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
