/* The Muster client library: join a server, send orders, receive frames. docs/client-library.md is the guide.
 * muster_lobby.h adds what a client can do in a room besides playing, and how it finds rooms and servers.
 *
 * It starts no thread and calls nothing back. All work is done inside muster_client_poll(), which hands over
 * one event a call: at least once a tick, call it until there is none. Use a client from one thread at a
 * time; separate clients are independent.
 * Text is UTF-8.
 *
 * A program built with this header runs with every later library:
 * - A struct that begins with `size` may gain fields at its end, for which 0 means what it did before. In one
 *   that you give, a copy of the library's too, set `size` to your own sizeof. Zero the rest first.
 * - An event's structs may gain fields too, within the room that muster_event keeps for them.
 * - The other structs are elements of plain arrays, and never change.
 * - An enum may gain values, so fields hold them as int32_t. Any negative status is a failure. */
#ifndef MUSTER_H
#define MUSTER_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MUSTER_VERSION_MAJOR 0
#define MUSTER_VERSION_MINOR 1
#define MUSTER_VERSION_PATCH 0
#define MUSTER_VERSION_NUMBER \
  ((MUSTER_VERSION_MAJOR * 1000000) + (MUSTER_VERSION_MINOR * 1000) + MUSTER_VERSION_PATCH)

/* The MUSTER_VERSION_NUMBER of the library that is loaded. */
uint32_t muster_version(void);

typedef struct muster_client muster_client;
/* In muster_lobby.h. */
struct muster_room;
struct muster_directory;
/* In muster_career.h. */
struct muster_career_answer;

typedef enum muster_status {
  MUSTER_OK = 0,
  MUSTER_NO_EVENT = 1,
  /* For these, muster_client_error() has the cause. */
  MUSTER_ERROR_ARGUMENT = -1,
  MUSTER_ERROR_STATE = -2,      /* Not now: no seat, no match yet, or the client is closed. */
  MUSTER_ERROR_QUEUE_FULL = -3, /* Poll, then try again. */
  MUSTER_ERROR_SYSTEM = -4,     /* A file, a name look-up, a socket or memory. */
  MUSTER_ERROR_REPLAY = -5,     /* The file is no replay, or one of another game, version or content. */
  /* Never returned. It keeps the type 32 bits wide with any compiler. */
  MUSTER_STATUS_WIDTH = 0x7FFFFFFF
} muster_status;

/* No seat, no team or no start: a watcher, a draw, or the server's choice. */
enum { MUSTER_NONE = -1 };

enum {
  MUSTER_MAX_SEATS = 32,
  MUSTER_MAX_ORDER_BYTES = 65536,
  MUSTER_MAX_INPUT_BYTES = 1024,
  MUSTER_MAX_CHAT_BYTES = 500
};

typedef struct muster_bytes {
  const void* data;
  size_t size;
} muster_bytes;

/* ---- Opening ---- */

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

/* Starts to connect; blocks only to look up a host name, or to read a replay. Even on failure it sets *out,
 * so that you can read the error, unless memory is exhausted. Close it either way. */
muster_status muster_client_open(const muster_config* config, muster_client** out);

/* Frees the client, which may be null. If it has not left yet, the server is told on a best effort. */
void muster_client_close(muster_client* client);

/* Why the last failed call failed. Valid until the next call on this client. */
const char* muster_client_error(const muster_client* client);

/* ---- Events ---- */

typedef enum muster_event_type {
  MUSTER_EVENT_JOINED = 1,   /* Until the launch, again when the seat changes or the link was lost. */
  MUSTER_EVENT_LAUNCH = 2,   /* Build the game as it is at tick 0. A snapshot follows. */
  MUSTER_EVENT_SNAPSHOT = 3, /* At any time: replace the game's state. Frames go on from its tick. */
  MUSTER_EVENT_FRAME = 4,    /* Apply the orders, step one tick, report the checksum. */
  MUSTER_EVENT_ORDER_REFUSED = 5,
  MUSTER_EVENT_DESYNC = 6, /* The checksum reported was wrong. Frames pause until a snapshot mends it. */
  MUSTER_EVENT_ENDED = 7,
  MUSTER_EVENT_CLOSED = 8, /* Always the last event. */
  MUSTER_EVENT_UPDATE = 9, /* Apply the records to the view; on the record feed, report its checksum. */
  MUSTER_EVENT_LINK = 10,  /* The server is lost, or found again. The client reconnects by itself. */
  MUSTER_EVENT_LAG = 11,   /* About once a second: who is behind. */
  MUSTER_EVENT_CHAT = 12,
  MUSTER_EVENT_ROOM = 13,   /* After MUSTER_EVENT_JOINED, and at each change. */
  MUSTER_EVENT_ANSWER = 14, /* One for each request of muster_lobby.h. */
  /* After muster_client_rematch(): forget the game. Events begin again with MUSTER_EVENT_JOINED. */
  MUSTER_EVENT_NEXT_MATCH = 15,
  MUSTER_EVENT_SAVE = 16, /* Give muster_client_report_state() the state, as a snapshot would hold it. */
  MUSTER_EVENT_DUMP = 17, /* Give it the state as lines of text, for a desync report. */
  /* The peers' checksums differ, and none has a majority. Nobody is blamed, and the match goes on. */
  MUSTER_EVENT_DISAGREEMENT = 18
} muster_event_type;

typedef struct muster_joined {
  const char* room;
  const char* server_key;
  int32_t seat;        /* MUSTER_NONE for a watcher. */
  uint32_t open_seats; /* The match begins when they are taken. */
  const char* match_id;
  int32_t feed;      /* A muster_feed. */
  const char* note;  /* Why that is not the one asked for; else empty. */
  int32_t view_team; /* Whose view the records are, or MUSTER_NONE. */
  uint32_t delay_s;  /* How far the server keeps this watcher behind. Even the launch waits so long. */
} muster_joined;

typedef struct muster_launch {
  const char* game;
  uint32_t rules_version;
  uint32_t tick_us;
  uint64_t seed;
  uint32_t seat_count;
  const void* message; /* The whole muster.v1.Launch, with the seats and the content. */
  size_t message_size;
  const muster_seat* const* seats; /* seat_count of them, with their names, teams and data. */
  const void* settings;            /* Those of muster_terms; else empty. */
  size_t settings_size;
  const muster_match* match; /* All that was agreed, with the terms. */
  const void* briefing;      /* The game's own. */
  size_t briefing_size;
  int32_t seat; /* This client's, or MUSTER_NONE. */
  /* Non-zero if this match has been launched before: there is no state to load, so it is run from tick 0. */
  int32_t again;
} muster_launch;

typedef enum muster_presence {
  MUSTER_PRESENCE_HERE = 0,
  MUSTER_PRESENCE_AWAY = 1,
  MUSTER_PRESENCE_STAND_IN = 2 /* A computer player holds the seat until its player is back. */
} muster_presence;

typedef struct muster_presence_change {
  uint32_t seat;
  int32_t presence; /* A muster_presence. */
} muster_presence_change;

typedef enum muster_snapshot_cause {
  MUSTER_SNAPSHOT_FIRST = 0,
  MUSTER_SNAPSHOT_BEHIND = 1, /* The caller was late, by more than 10 s. */
  MUSTER_SNAPSHOT_REPAIR = 2, /* Its checksum was wrong. */
  MUSTER_SNAPSHOT_RECONNECTED = 3,
  MUSTER_SNAPSHOT_SERVER_RESTARTED = 4, /* The tick may be earlier than the last one seen. */
  MUSTER_SNAPSHOT_SEEK = 5
} muster_snapshot_cause;

typedef struct muster_snapshot {
  uint32_t tick;
  uint64_t checksum;
  const void* state; /* Empty on the record feed, and where the game stays as it was just launched. */
  size_t state_size;
  const uint32_t* last_orders; /* For each seat, the sequence number of its last order in this state. */
  uint32_t seat_count;
  int32_t last;            /* Non-zero if the match has ended. */
  int32_t cause;           /* A muster_snapshot_cause. */
  const int32_t* presence; /* For each seat, a muster_presence. */
  const void* keyframe;    /* The whole view, on a feed that has updates; else null. */
  size_t keyframe_size;
  uint64_t keyframe_checksum;
} muster_snapshot;

typedef struct muster_order {
  uint32_t seat;
  uint32_t sequence; /* 0 for an order of the seat's stand-in, and for an input. */
  const void* payload;
  size_t payload_size;
} muster_order;

typedef struct muster_frame {
  uint32_t tick;
  uint64_t checksum; /* The server's, after this frame. 0 in a relayed match. */
  const muster_order* orders;
  size_t order_count;
  int32_t last;        /* Non-zero if the match ends with it. */
  uint32_t last_order; /* The sequence number of this client's last order that has been dealt with. */
  const muster_presence_change* presence_changes;
  size_t presence_change_count;
  /* With input_every_tick, one for each seat: its latest, or empty before its first and while its player is
   * away. `orders` then has those that are not empty. Otherwise null. */
  const muster_bytes* inputs;
  uint32_t input_count;
  int32_t checksum_wanted; /* With 0, you may save yourself the checksum of this tick. */
} muster_frame;

typedef struct muster_update {
  uint32_t tick;
  uint64_t checksum; /* Of the view afterwards. */
  const void* records;
  size_t records_size;
  int32_t last; /* These four are as in a frame. */
  uint32_t last_order;
  const muster_presence_change* presence_changes;
  size_t presence_change_count;
} muster_update;

typedef struct muster_link {
  int32_t up;
  const char* text; /* For people; safe to print. */
} muster_link;

typedef enum muster_sync {
  MUSTER_SYNC_NO_LINK = 0, /* Also for a computer's seat. */
  MUSTER_SYNC_IN_STEP = 1,
  MUSTER_SYNC_LOADING = 2,
  MUSTER_SYNC_REPAIRING = 3
} muster_sync;

typedef struct muster_seat_link {
  int32_t sync; /* A muster_sync. */
  uint32_t ticks_behind;
  uint32_t ping_ms;
} muster_seat_link;

typedef enum muster_audience {
  MUSTER_AUDIENCE_ALL = 0,
  MUSTER_AUDIENCE_TEAM = 1,
  MUSTER_AUDIENCE_WATCHERS = 2,
  MUSTER_AUDIENCE_NOTICE = 3,      /* From the server, to this client alone. */
  MUSTER_AUDIENCE_ANNOUNCEMENT = 4 /* From the server, to the room. */
} muster_audience;

typedef struct muster_chat {
  const char* name; /* Both texts are safe to print. */
  const char* text;
  int32_t seat;     /* MUSTER_NONE for a watcher. */
  int32_t audience; /* A muster_audience. */
} muster_chat;

typedef struct muster_room_news {
  const struct muster_room* state;
  const void* message; /* The same as a muster.v1.RoomState, whose texts are as the server sent them. */
  size_t message_size;
} muster_room_news;

typedef struct muster_answer {
  uint32_t request;
  const char* refusal; /* Null if it was done. Else why not, for people; safe to print. */
  const struct muster_directory* directory; /* For muster_client_list(); else null. */
  const void* message;                      /* The same as a muster.v1.LobbyAnswer. */
  size_t message_size;
  const struct muster_career_answer* career; /* For the requests of muster_career.h; else null. */
} muster_answer;

typedef struct muster_lag {
  const muster_seat_link* seats;
  uint32_t seat_count;
} muster_lag;

typedef struct muster_order_refused {
  uint32_t sequence;
  const char* text;
} muster_order_refused;

typedef struct muster_desync {
  uint32_t tick;
  uint64_t server_checksum; /* Or the majority's, or the replay's. */
  uint64_t client_checksum;
} muster_desync;

typedef struct muster_disagreement {
  uint32_t tick;
  uint64_t checksum; /* This client's. */
} muster_disagreement;

typedef struct muster_state_wanted {
  uint32_t tick; /* That of the last frame. */
} muster_state_wanted;

typedef enum muster_end_reason {
  MUSTER_END_DECIDED = 1,
  MUSTER_END_TICK_LIMIT = 2,
  MUSTER_END_ABANDONED = 3,
  MUSTER_END_STOPPED = 4,
  MUSTER_END_NOT_RESUMABLE = 5, /* A restarted server could not go on with it. */
  MUSTER_END_DISPUTED = 6,      /* The peers reported different results, and none had a majority. */
  MUSTER_END_REPLAY_CUT = 1000  /* The replay stops before its match did. */
} muster_end_reason;

typedef struct muster_ended {
  uint32_t tick;
  int32_t reason;      /* A muster_end_reason. */
  int32_t winner;      /* A team, or MUSTER_NONE. */
  const void* message; /* The whole muster.v1.Ending, with each seat's tally. */
  size_t message_size;
  const void* outcome; /* The game's own: a mission's result, or muster_result.outcome. */
  size_t outcome_size;
} muster_ended;

typedef enum muster_close_reason {
  MUSTER_CLOSE_LEFT = 1,
  MUSTER_CLOSE_BY_SERVER = 2,
  MUSTER_CLOSE_UNREACHABLE = 3,
  MUSTER_CLOSE_LINK_LOST = 4,
  MUSTER_CLOSE_SERVER_KEY_CHANGED = 5,
  MUSTER_CLOSE_PROTOCOL_ERROR = 6,
  MUSTER_CLOSE_SYSTEM_ERROR = 7,
  /* The checksum reported for the launch was wrong. No snapshot could mend that. */
  MUSTER_CLOSE_DIFFERENT_CONTENT = 8,
  MUSTER_CLOSE_BAD_REPLAY = 9
} muster_close_reason;

/* Why the server ended the link, or would not begin it. */
typedef enum muster_goodbye {
  MUSTER_GOODBYE_UNSPECIFIED = 0,
  MUSTER_GOODBYE_PROTOCOL_VERSION = 1,
  MUSTER_GOODBYE_OTHER_GAME = 2,
  MUSTER_GOODBYE_BAD_MESSAGE = 3,
  MUSTER_GOODBYE_BAD_REQUEST = 4,
  MUSTER_GOODBYE_NO_SUCH_ROOM = 5,
  MUSTER_GOODBYE_ROOM_EXISTS = 6,
  MUSTER_GOODBYE_NO_SEAT = 7,
  MUSTER_GOODBYE_NAME_TAKEN = 8,
  MUSTER_GOODBYE_SERVER_FULL = 9,
  MUSTER_GOODBYE_REPLACED = 10, /* The same player has joined again. */
  MUSTER_GOODBYE_TIMED_OUT = 11,
  MUSTER_GOODBYE_ROOM_CLOSED = 12,
  MUSTER_GOODBYE_SERVER_STOPPING = 13,
  MUSTER_GOODBYE_SERVER_RESTARTING = 14,
  MUSTER_GOODBYE_SERVER_PASSWORD = 15, /* These two: it is missing or wrong. */
  MUSTER_GOODBYE_ROOM_PASSWORD = 16,
  MUSTER_GOODBYE_BANNED = 17,
  MUSTER_GOODBYE_KICKED = 18,
  MUSTER_GOODBYE_NOT_ALLOWED = 19,
  MUSTER_GOODBYE_OTHER_VERSION = 20,
  MUSTER_GOODBYE_OTHER_CONTENT = 21
} muster_goodbye;

typedef struct muster_closed {
  int32_t reason;        /* A muster_close_reason. */
  int32_t server_reason; /* With MUSTER_CLOSE_BY_SERVER, a muster_goodbye. */
  const char* text;      /* For people; safe to print. */
} muster_closed;

/* Pass over a type that you do not know: later releases add some. */
typedef struct muster_event {
  size_t size;
  int32_t type; /* A muster_event_type. */
  union {
    muster_joined joined;
    muster_launch launch;
    muster_snapshot snapshot;
    muster_frame frame;
    muster_order_refused order_refused;
    muster_desync desync;
    muster_ended ended;
    muster_closed closed;
    muster_update update;
    muster_link link;
    muster_lag lag;
    muster_chat chat;
    muster_room_news room;
    muster_answer answer;
    muster_state_wanted save;
    muster_state_wanted dump;
    muster_disagreement disagreement;
    uint64_t reserved[32]; /* Fields that the library does not know read as 0. */
  } as;
} muster_event;

/* Sends, receives, and hands over one event, waiting up to timeout_ms for it. The event and all that it
 * points to are the library's, and valid until the next poll. Polling again tells the server that you have
 * finished with the last event. */
muster_status muster_client_poll(muster_client* client, uint32_t timeout_ms, const muster_event** out);

/* ---- Playing ---- */

typedef struct muster_pace {
  size_t size;
  /* To run now: the next polls hand over so many frames, unless the match ends or a snapshot comes between.
   * On the record feed, this struct counts updates. */
  uint32_t ticks;
  uint32_t wait_us; /* Until it is worth asking again: until the next tick, if all goes well. */
  /* From 0 to 1. After those ticks, draw the world so far from its last state but one towards its last. */
  double fraction;
} muster_pace;

/* Call it once in each turn of your main loop, then poll until there is no event. From the first call on,
 * frames are held in a jitter buffer, and handed over only as it allots them. Set out->size first. */
muster_status muster_client_pace(muster_client* client, muster_pace* out);

/* With input_every_tick: your seat's input from now on, of at most MUSTER_MAX_INPUT_BYTES. Call it in each
 * turn of your main loop; only changes are sent. */
muster_status muster_client_set_input(muster_client* client, const void* input, size_t size);

/* Queues an order of at most MUSTER_MAX_ORDER_BYTES, which the next poll or flush sends. It is applied
 * exactly once, through lost links and restarts of the server. Its number is written to *sequence, which may
 * be null. With input_every_tick the order is an input, and has that limit. */
muster_status muster_client_submit(muster_client* client, const void* payload, size_t size,
                                   uint32_t* sequence);

/* Sends what is queued without waiting for the next poll. */
muster_status muster_client_flush(muster_client* client);

/* Your state's checksum after a frame, or on the record feed your view's after an update. Without it desyncs
 * go unnoticed. It may come up to 8,192 frames late. Straight after the launch, report tick 0 as you built
 * it. */
muster_status muster_client_report_checksum(muster_client* client, uint32_t tick, uint64_t checksum);

/* Your state as of the last frame: after that tick's checksum, and before the next poll. It answers
 * MUSTER_EVENT_SAVE with up to 64 MiB and MUSTER_EVENT_DUMP with up to 16, which must compress to a quarter
 * of those. After MUSTER_EVENT_DESYNC, a server that simulates compares up to 128 MiB with its own. */
muster_status muster_client_report_state(muster_client* client, const void* state, size_t size);

typedef struct muster_result {
  size_t size;
  int32_t winner;      /* A team, or MUSTER_NONE. */
  uint32_t tick;       /* On which it was decided. */
  uint64_t checksum;   /* Of the state then. */
  const void* outcome; /* The game's own, such as the scores. Up to 4 KiB. */
  size_t outcome_size;
} muster_result;

/* A relayed match ends when most of its players have reported the same; run its frames until then. The first
 * report counts, unless a snapshot undoes it. Further ones, and those of watchers, of other matches and of
 * playback, are passed over. */
muster_status muster_client_report_result(muster_client* client, const muster_result* result);

/* A line of up to MUSTER_MAX_CHAT_BYTES, which comes back as an event. Unlike an order, it is lost with the
 * link. The audience is MUSTER_AUDIENCE_ALL, _TEAM or _WATCHERS. During a match only watchers hear a watcher.
 */
muster_status muster_client_say(muster_client* client, const char* text, int32_t audience);

/* Says goodbye. Poll on until MUSTER_EVENT_CLOSED, which comes within a second. */
muster_status muster_client_leave(muster_client* client);

/* ---- The link ---- */

typedef struct muster_statistics {
  size_t size;
  uint64_t bytes_received; /* With IP and UDP headers. */
  uint64_t bytes_sent;
  uint64_t reconnects;
  uint64_t stalls;            /* How often a tick was due and its frame was not here. */
  uint64_t checksums_matched; /* Yours that were the server's, the majority's or the replay's. */
  uint64_t desyncs;           /* And those that were not. */
  uint32_t round_trip_us;
  uint32_t jitter_us;      /* The mean change in delay from one frame to the next. */
  uint32_t loss_per_mille; /* Of the server's recent datagrams. */
  uint32_t buffer_us;      /* How long the jitter buffer means to hold a frame that is not late. */
  uint32_t ticks_buffered; /* Here, and not handed over yet. */
  uint32_t ticks_behind;   /* Of those, how many more than the buffer means to hold. */
} muster_statistics;

/* Set out->size first. */
muster_status muster_client_statistics(muster_client* client, muster_statistics* out);

/* Each acts on every packet, in both directions. A reliable one that is lost comes a round trip late. */
typedef struct muster_faults {
  size_t size;
  uint32_t loss_percent;
  uint32_t delay_ms;  /* One way. This and the jitter are at most 5,000. */
  uint32_t jitter_ms; /* Up to so much more, which may reorder datagrams. */
  uint32_t seed;
} muster_faults;

/* Makes the link worse, to test with. It may be called at any time; zeros mend it. */
muster_status muster_client_set_faults(muster_client* client, const muster_faults* faults);

/* ---- Playback ----
 * A client that was opened with muster_config.replay is a watcher of that file. Your checksums are compared
 * with those recorded. It stays open after MUSTER_EVENT_ENDED, for another seek. */

typedef struct muster_playback {
  size_t size;
  int64_t started_at; /* Seconds since 1970, UTC. */
  uint32_t tick;      /* Of the last frame or snapshot. */
  uint32_t last_tick;
  uint32_t speed_percent;
  int32_t complete; /* 0 if the file stops before its match did. */
} muster_playback;

/* Set out->size first. */
muster_status muster_client_playback(muster_client* client, muster_playback* out);
/* A snapshot from before the tick follows if one is needed, and then the frames up to it, at once. */
muster_status muster_client_seek(muster_client* client, uint32_t tick);
/* For muster_client_pace(). 100 is as it was played, 0 pauses, and the most is 100,000. */
muster_status muster_client_set_speed(muster_client* client, uint32_t percent);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
