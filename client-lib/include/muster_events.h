/* What muster_client_poll() hands over. It is part of muster.h, which has the calls and says how structs
 * grow. */
#ifndef MUSTER_EVENTS_H
#define MUSTER_EVENTS_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <muster_setup.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In muster_lobby.h. */
struct muster_room;
struct muster_directory;
/* In muster_career.h. */
struct muster_career_answer;

typedef struct muster_bytes {
  const void* data;
  size_t size;
} muster_bytes;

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

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
