/* The Muster client library: join a server, send orders, receive frames. docs/client-library.md is the guide.
 * muster_lobby.h adds what a client can do in a room besides playing, and how it finds rooms and servers.
 *
 * It starts no thread and calls nothing back. All work is done inside muster_client_poll(), which hands over
 * one event a call: at least once a tick, call it until there is none. Use a client from one thread at a
 * time; separate clients are independent.
 * Structs begin with their size, so that later releases can add fields at the end. Text is UTF-8. */
#ifndef MUSTER_H
#define MUSTER_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct muster_client muster_client;
/* In muster_lobby.h. */
struct muster_room;
struct muster_directory;

typedef enum muster_status {
  MUSTER_OK = 0,
  MUSTER_NO_EVENT = 1,
  /* For these, muster_client_error() has the cause. */
  MUSTER_ERROR_ARGUMENT = -1,
  MUSTER_ERROR_STATE = -2,      /* Not now: no seat, no match yet, or the client is closed. */
  MUSTER_ERROR_QUEUE_FULL = -3, /* Poll, then try again. */
  MUSTER_ERROR_SYSTEM = -4      /* A file, a name look-up, a socket or memory. */
} muster_status;

/* No seat, no team or no start: a watcher, a draw, or the server's choice. */
enum { MUSTER_NONE = -1 };

/* ---- Opening ---- */

typedef enum muster_role {
  MUSTER_ROLE_ANY = 0, /* A seat if one is open, else watch. */
  MUSTER_ROLE_PLAYER = 1,
  MUSTER_ROLE_WATCHER = 2,
  MUSTER_ROLE_GIVEN_SEAT = 3, /* The one in muster_config.seat. */
  MUSTER_ROLE_BROWSER = 4     /* Joins no room: for muster_client_list(). */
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

typedef struct muster_player_option {
  const char* name;
  const char* value;
} muster_player_option;

typedef struct muster_seat {
  size_t size;
  const char* player;                  /* "human", or one of the game's computer players. */
  int32_t team;                        /* From 0, or MUSTER_NONE. */
  int32_t start;                       /* From 0, or MUSTER_NONE. */
  const muster_player_option* options; /* A computer player's. */
  size_t option_count;
  int32_t has_colour; /* With 0, the server chooses. */
  uint32_t colour;    /* From 0 to 31. */
} muster_seat;

typedef struct muster_match {
  size_t size;
  const char* map; /* Null for the game's default; likewise the rules and the seats. */
  const char* rules;
  uint64_t seed;
  const muster_seat* seats;
  size_t seat_count;
  int32_t enforce_fog; /* Non-zero: players get their own team's records and nothing else. */
  uint32_t watcher_delay_s;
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
  /* What the caller simulates. A server of another game refuses the client, and one with another rules
   * version puts it on the record feed. Null skips both checks. */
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
} muster_config;

/* Starts to connect; blocks only to look up a host name. Even on failure it sets *out, so that you can read
 * the error, unless memory is exhausted. Close it either way. */
muster_status muster_client_open(const muster_config* config, muster_client** out);

/* Frees the client, which may be null. If it has not left yet, the server is told on a best effort. */
void muster_client_close(muster_client* client);

/* Why the last failed call failed. Valid until the next call on this client. */
const char* muster_client_error(const muster_client* client);

/* ---- Events ---- */

typedef enum muster_event_type {
  MUSTER_EVENT_JOINED = 1,   /* Until the launch, again when the seat changes or the link was lost. */
  MUSTER_EVENT_LAUNCH = 2,   /* Once a match: build the game. A snapshot follows. */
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
  MUSTER_EVENT_NEXT_MATCH = 15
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
  MUSTER_SNAPSHOT_SERVER_RESTARTED = 4 /* The tick may be earlier than the last one seen. */
} muster_snapshot_cause;

typedef struct muster_snapshot {
  uint32_t tick;
  uint64_t checksum;
  const void* state; /* Empty on the record feed. */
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
  uint32_t sequence; /* 0 for an order of the seat's stand-in. */
  const void* payload;
  size_t payload_size;
} muster_order;

typedef struct muster_frame {
  uint32_t tick;
  uint64_t checksum; /* The server's, after this frame. */
  const muster_order* orders;
  size_t order_count;
  int32_t last;        /* Non-zero if the match ends with it. */
  uint32_t last_order; /* The sequence number of this client's last order that has been dealt with. */
  const muster_presence_change* presence_changes;
  size_t presence_change_count;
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
  uint64_t server_checksum;
  uint64_t client_checksum;
} muster_desync;

typedef enum muster_end_reason {
  MUSTER_END_DECIDED = 1,
  MUSTER_END_TICK_LIMIT = 2,
  MUSTER_END_ABANDONED = 3,
  MUSTER_END_STOPPED = 4
} muster_end_reason;

typedef struct muster_ended {
  uint32_t tick;
  int32_t reason;      /* A muster_end_reason. */
  int32_t winner;      /* A team, or MUSTER_NONE. */
  const void* message; /* The whole muster.v1.Ending, with each seat's tally. */
  size_t message_size;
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
  MUSTER_CLOSE_DIFFERENT_CONTENT = 8
} muster_close_reason;

typedef struct muster_closed {
  int32_t reason;        /* A muster_close_reason. */
  int32_t server_reason; /* With MUSTER_CLOSE_BY_SERVER, a muster.v1.Goodbye.Reason. */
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
  } as;
} muster_event;

/* Sends, receives, and hands over one event, waiting up to timeout_ms for it. The event and all that it
 * points to are the library's, and valid until the next poll. Polling again tells the server that you have
 * finished with the last event. */
muster_status muster_client_poll(muster_client* client, uint32_t timeout_ms, const muster_event** out);

/* ---- Playing ---- */

/* Queues an order of at most 65,536 bytes, which the next poll or flush sends. It is applied exactly
 * once, through lost links and restarts of the server. Its number is written to *sequence, which may be null.
 */
muster_status muster_client_submit(muster_client* client, const void* payload, size_t size,
                                   uint32_t* sequence);

/* Sends what is queued without waiting for the next poll. */
muster_status muster_client_flush(muster_client* client);

/* Your state's checksum after a frame, or on the record feed your view's after an update. Without it desyncs
 * go unnoticed. It may come up to 8,192 frames late. Straight after the launch, report tick 0 as you built
 * it. */
muster_status muster_client_report_checksum(muster_client* client, uint32_t tick, uint64_t checksum);

/* After MUSTER_EVENT_DESYNC: your state as of the last frame, encoded as in a snapshot and at most 128 MiB.
 * The server compares it with its own, and saves a report of the fields that differ. */
muster_status muster_client_report_state(muster_client* client, const void* state, size_t size);

/* A line of chat of up to 500 bytes, which comes back as an event. Unlike an order, it is lost with the link.
 * The audience is MUSTER_AUDIENCE_ALL, _TEAM or _WATCHERS. During a match only watchers hear a watcher. */
muster_status muster_client_say(muster_client* client, const char* text, int32_t audience);

/* Says goodbye. Poll on until MUSTER_EVENT_CLOSED, which comes within a second. */
muster_status muster_client_leave(muster_client* client);

typedef struct muster_statistics {
  size_t size;
  uint64_t bytes_received; /* With IP and UDP headers. */
  uint64_t bytes_sent;
  uint64_t reconnects;
} muster_statistics;

/* Set out->size first. */
muster_status muster_client_statistics(muster_client* client, muster_statistics* out);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
