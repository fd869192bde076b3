/* A game module: a shared library by which a Muster server simulates a game. docs/modules.md is the guide.
 * A module exports one function, muster_module_describe(), and links nothing of Muster's.
 *
 * Threads. A process holds many states of a module at once, and works on them from several threads. One
 * state, with its computer players, is used by one thread at a time, though not always by the same. So keep
 * nothing that changes in a global or thread-local variable.
 *
 * Failures. A function that can fail returns null for success, or else the cause, for people. That text is
 * copied before the next call on the same state. No exception or longjmp may leave a function.
 *
 * Settings, seats' data, orders and saves may come from anyone: check them. All that a function is given is
 * valid during the call only. Structs begin with their size, so that later releases can add fields at the
 * end.
 */
#ifndef MUSTER_MODULE_H
#define MUSTER_MODULE_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* Raised only by a change that the structs' sizes cannot tell. */
  MUSTER_MODULE_INTERFACE = 1,
  MUSTER_MODULE_MAX_SAVE_BYTES = 64 << 20,
  MUSTER_MODULE_MAX_DUMP_BYTES = 16 << 20,
  MUSTER_MODULE_MAX_OUTCOME_BYTES = 4 << 10,
  MUSTER_MODULE_MAX_COMPUTERS = 64,
  MUSTER_MODULE_MAX_COMPUTER_SAVE_BYTES = 1 << 20,
  /* These two are of one computer player on one tick. With input_every_tick it gives at most one order, of at
   * most MUSTER_MODULE_MAX_INPUT_BYTES. */
  MUSTER_MODULE_MAX_ORDERS = 256,
  MUSTER_MODULE_MAX_ORDERS_BYTES = 64 << 10,
  MUSTER_MODULE_MAX_INPUT_BYTES = 1 << 10
};

/* Where a function puts its bytes: out->write(out, data, size), as often as it likes. Passing a limit makes
 * the function count as failed. */
typedef struct muster_module_writer {
  size_t size;
  void (*write)(struct muster_module_writer* writer, const void* data, size_t size);
} muster_module_writer;

typedef struct muster_module_seat {
  size_t size;
  const char* player; /* "human", or one of muster_module.computers. */
  uint32_t team;      /* These three count from 0. */
  uint32_t start;
  uint32_t colour;
  const void* data; /* From the seat's player: a faction, a loadout. */
  size_t data_size;
} muster_module_seat;

/* The same as the clients get. */
typedef struct muster_module_launch {
  size_t size;
  uint64_t seed;
  uint32_t tick_us;
  uint32_t seat_count;
  const muster_module_seat* const* seats;
  const void* settings;
  size_t settings_size;
} muster_module_launch;

/* Will never grow. */
typedef struct muster_module_order {
  uint32_t seat; /* Below the launch's seat_count. */
  const void* payload;
  size_t payload_size;
} muster_module_order;

typedef struct muster_module_frame {
  size_t size;
  uint32_t tick; /* From 1. */
  /* The same as the clients get. With input_every_tick, one for each seat that has an input. */
  const muster_module_order* orders;
  size_t order_count;
} muster_module_frame;

/* It comes as undecided, with no winner and no outcome. */
typedef struct muster_module_result {
  size_t size;
  int32_t decided;               /* Once it is set, it stays set. The match ends with the next frame. */
  int32_t winner;                /* A seat's team, or -1 for a draw. */
  muster_module_writer* outcome; /* For the game's own bytes, such as the scores. */
} muster_module_result;

typedef struct muster_module {
  size_t size;
  uint32_t interface_version; /* MUSTER_MODULE_INTERFACE. */

  /* As in the clients' configuration. A client that differs is refused. */
  uint32_t rules_version;
  const char* game;
  const void* content_hash; /* With none, a room may have any. */
  size_t content_hash_size;
  int32_t input_every_tick;
  /* The usual length of a tick, from 8,000 to 200,000. A room may ask for another, which create may refuse.
   */
  uint32_t tick_us;

  /* Makes the state at tick 0. It is also called to check a room's settings, and before each load. */
  const char* (*create)(const muster_module_launch* launch, void** state);
  void (*destroy)(void* state);
  /* Pass over an order that makes no sense: a failure here ends the match. */
  const char* (*step)(void* state, const muster_module_frame* frame);
  /* Called on every tick. */
  uint64_t (*checksum)(const void* state);
  /* In the encoding that the clients save and load. */
  const char* (*save)(const void* state, muster_module_writer* out);
  /* Into a state that has just been created from the same launch. It is destroyed if this fails. */
  const char* (*load)(void* state, const void* save, size_t save_size);
  /* The state as text, one fact a line, such as "unit 7 x 120". */
  const char* (*dump)(const void* state, muster_module_writer* out);
  void (*result)(const void* state, muster_module_result* result);

  /* The rest may be zero. */

  /* The order by which a seat gives up, for the players' vote. */
  const void* surrender;
  size_t surrender_size;

  /* The names of the computer players, each 1 to 64 of a-z, 0-9, '.', '_' and '-'. The first also stands in
   * for a player who stays away. They run on the server alone, so they need not be deterministic. */
  const char* const* computers;
  size_t computer_count;
  /* Needed if there are any. Each write of computer_think is one order for the next frame. */
  const char* (*computer_think)(void* computer, const void* state, uint32_t seat, muster_module_writer* out);
  /* Both or neither. Without them, `computer` is null. Keep no pointer to the state: a load replaces it. */
  const char* (*computer_create)(const char* name, const void* state, uint32_t seat, void** computer);
  void (*computer_destroy)(void* computer);
  /* Both or neither, for a restarted server. The match may resume some seconds before or after the save. */
  const char* (*computer_save)(const void* computer, muster_module_writer* out);
  const char* (*computer_load)(void* computer, const void* save, size_t save_size);
} muster_module;

#ifdef _WIN32
#define MUSTER_MODULE_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define MUSTER_MODULE_EXPORT __attribute__((visibility("default")))
#else
#define MUSTER_MODULE_EXPORT
#endif

/* The module defines it. It is called once, and all that it points to must last. */
MUSTER_MODULE_EXPORT const muster_module* muster_module_describe(void);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
