/* The Muster client library: join a server, send orders, receive frames. docs/client-library.md is the guide.
 * This file has the calls, and includes their two large types: muster_config from muster_setup.h, and
 * muster_event from muster_events.h. muster_lobby.h adds what a client can do in a room besides playing, and
 * how it finds rooms and servers.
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

#include <muster_events.h>
#include <muster_setup.h>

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

enum {
  MUSTER_MAX_SEATS = 32,
  MUSTER_MAX_ORDER_BYTES = 65536,
  MUSTER_MAX_INPUT_BYTES = 1024,
  MUSTER_MAX_CHAT_BYTES = 500
};

/* ---- Opening ---- */

/* Starts to connect; blocks only to look up a host name, or to read a replay. Even on failure it sets *out,
 * so that you can read the error, unless memory is exhausted. Close it either way. */
muster_status muster_client_open(const muster_config* config, muster_client** out);

/* Frees the client, which may be null. If it has not left yet, the server is told on a best effort. */
void muster_client_close(muster_client* client);

/* Why the last failed call failed. Valid until the next call on this client. */
const char* muster_client_error(const muster_client* client);

/* ---- Events ---- */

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
