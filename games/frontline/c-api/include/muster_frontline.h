/* Frontline for programs that use the Muster client library: follow a match in lockstep or on the record
 * feed, read it, and make orders. docs/frontline-clients.md is the guide.
 *
 * It does no I/O and starts no thread. Use a handle from one thread at a time; separate handles are
 * independent. Lengths are in 1/16 of a world unit: x east, z south and y up from the sea. Text is UTF-8, and
 * safe to print. Structs begin with their size, so that later releases can add fields at the end. */
#ifndef MUSTER_FRONTLINE_H
#define MUSTER_FRONTLINE_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <muster.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct muster_frontline muster_frontline;

/* These two are for the client's configuration. */
#define MUSTER_FRONTLINE_GAME "frontline"
uint32_t muster_frontline_rules_version(void);

enum { MUSTER_FRONTLINE_WORLD_UNIT = 16 };

/* ---- Following a match ---- */

/* From muster_launch.message, for the feed that muster_joined gave. In lockstep the game then stands at tick
 * 0; on the record feed it is empty until a keyframe loads. Even on failure it sets *out, so that you can
 * read the error, unless memory is exhausted. Close it either way. */
muster_status muster_frontline_open(const void* launch, size_t size, int32_t feed, muster_frontline** out);

/* The handle may be null. */
void muster_frontline_close(muster_frontline* game);

/* Why the last failed call failed. Valid until the next call on this handle. */
const char* muster_frontline_error(const muster_frontline* game);

/* A snapshot's `state` in lockstep, and its `keyframe` on the record feed. */
muster_status muster_frontline_load(muster_frontline* game, const void* data, size_t size);

/* In lockstep: one tick, with a frame's orders. */
muster_status muster_frontline_step(muster_frontline* game, const muster_order* orders, size_t order_count);

/* On the record feed: an update's `records`. If it fails, the game is empty until a keyframe loads. */
muster_status muster_frontline_apply(muster_frontline* game, const void* records, size_t size);

/* What to report to the client library: the state's in lockstep, and the view's on the record feed. */
muster_status muster_frontline_checksum(muster_frontline* game, uint64_t* out);

/* What muster_frontline_load() takes: for a desync report. Valid until the next save. */
muster_status muster_frontline_save(muster_frontline* game, const void** data, size_t* size);

/* ---- Reading it ----
 * These return null past the end of a list, for a null handle, and while the game is empty. What they point
 * to is valid until the next load, step or apply. A lockstep peer reads everything; records show what their
 * view does. Later releases may add values to the enums. */

/* Will never grow. */
typedef struct muster_frontline_point {
  int32_t x;
  int32_t z;
} muster_frontline_point;

typedef struct muster_frontline_match {
  size_t size;
  uint32_t tick;
  uint32_t ticks_per_second;
  int32_t decided;
  int32_t winner; /* A team, or MUSTER_NONE. */
  muster_frontline_point map_size;
} muster_frontline_match;

const muster_frontline_match* muster_frontline_get_match(muster_frontline* game);

/* Will never grow. */
typedef struct muster_frontline_supply {
  int32_t stock;
  int32_t income; /* Both in tenths a second. */
  int32_t demand;
  int32_t storage;
} muster_frontline_supply;

typedef struct muster_frontline_seat {
  size_t size;
  uint32_t team;
  muster_frontline_point start;
  int32_t known; /* 0 in another team's view, and so then is the rest. */
  int32_t defeated;
  muster_frontline_supply metal;
  muster_frontline_supply energy;
  uint32_t units_built;
  uint32_t units_alive;
  uint32_t kills;
} muster_frontline_seat;

const muster_frontline_seat* muster_frontline_seat_at(muster_frontline* game, size_t seat);

/* Non-zero if they are of one team or of allied ones, as far as the view knows. */
int32_t muster_frontline_allied(muster_frontline* game, uint32_t seat, uint32_t other);

typedef struct muster_frontline_type {
  size_t size;
  const char* name;
  const char* title;
  const char* mobility;   /* "structure", "ground", "ship", "train", "plane" or "helicopter". */
  const uint32_t* builds; /* Types. */
  size_t build_count;
  int32_t health;
  int32_t radius; /* A structure's is half its side. */
  int32_t metal;
  int32_t energy;
  int32_t sight;
  int32_t range; /* Of its longest weapon; 0 if it has none. */
  int32_t commander;
  int32_t on_metal_spot;
} muster_frontline_type;

/* Types count from 0, in the ruleset's order. */
const muster_frontline_type* muster_frontline_type_at(muster_frontline* game, size_t type);
/* The type of that name, or MUSTER_NONE. */
int32_t muster_frontline_type_named(muster_frontline* game, const char* name);

/* What a unit does, and what an order asks. The comments name the fields that such an order needs. */
typedef enum muster_frontline_verb {
  MUSTER_FRONTLINE_STOP = 0, /* Of a unit: it is idle. */
  MUSTER_FRONTLINE_MOVE = 1, /* These five: place. */
  MUSTER_FRONTLINE_ATTACK_MOVE = 2,
  MUSTER_FRONTLINE_PATROL = 3,
  MUSTER_FRONTLINE_ATTACK_GROUND = 4,
  MUSTER_FRONTLINE_UNLOAD = 5,
  MUSTER_FRONTLINE_ATTACK = 6, /* These six: target, a unit or a contact. */
  MUSTER_FRONTLINE_GUARD = 7,
  MUSTER_FRONTLINE_ASSIST = 8,
  MUSTER_FRONTLINE_REPAIR = 9,
  MUSTER_FRONTLINE_CAPTURE = 10,
  MUSTER_FRONTLINE_LOAD = 11,
  MUSTER_FRONTLINE_BUILD = 12,   /* type, place. */
  MUSTER_FRONTLINE_PRODUCE = 13, /* type, count. */
  MUSTER_FRONTLINE_RECLAIM = 14, /* target, a wreck. */
  MUSTER_FRONTLINE_SELF_DESTRUCT = 15,
  MUSTER_FRONTLINE_SET_STANCE = 16, /* move_stance, fire_stance. */
  MUSTER_FRONTLINE_JOIN_SQUAD = 17, /* squad. */
  /* A unit in a formation or on a task may do any other Verb of records.proto. */
  MUSTER_FRONTLINE_RESIGN = 256 /* Needs no units. */
} muster_frontline_verb;

typedef enum muster_frontline_move_stance {
  MUSTER_FRONTLINE_HOLD_POSITION = 0,
  MUSTER_FRONTLINE_MANOEUVRE = 1,
  MUSTER_FRONTLINE_ROAM = 2
} muster_frontline_move_stance;

typedef enum muster_frontline_fire_stance {
  MUSTER_FRONTLINE_HOLD_FIRE = 0,
  MUSTER_FRONTLINE_RETURN_FIRE = 1,
  MUSTER_FRONTLINE_FIRE_AT_WILL = 2
} muster_frontline_fire_stance;

typedef struct muster_frontline_unit {
  size_t size;
  uint32_t id;
  uint32_t type;
  int32_t seat; /* MUSTER_NONE for a neutral. */
  muster_frontline_point place;
  muster_frontline_point velocity; /* A tick. */
  int32_t altitude;
  int32_t heading; /* 256 to the turn: 0 is east and 64 south. */
  int32_t health;
  int32_t built; /* Thousandths. */
  /* A muster_frontline_verb. If the view does not know its orders, this is MUSTER_NONE and the rest 0. */
  int32_t verb;
  muster_frontline_point goal;
  uint32_t target;
  int32_t move_stance;
  int32_t fire_stance;
  uint32_t squad;
} muster_frontline_unit;

/* In order of id. */
const muster_frontline_unit* muster_frontline_unit_at(muster_frontline* game, size_t index);
const muster_frontline_unit* muster_frontline_find_unit(muster_frontline* game, uint32_t id);

/* A unit that a team's view has on radar only. */
typedef struct muster_frontline_contact {
  size_t size;
  uint32_t id;
  muster_frontline_point place;
} muster_frontline_contact;

const muster_frontline_contact* muster_frontline_contact_at(muster_frontline* game, size_t index);

typedef struct muster_frontline_wreck {
  size_t size;
  uint32_t id;
  uint32_t type;
  muster_frontline_point place;
  int32_t metal;
} muster_frontline_wreck;

const muster_frontline_wreck* muster_frontline_wreck_at(muster_frontline* game, size_t index);

/* A projectile or a missile in flight. A shell waits where it will land. */
typedef struct muster_frontline_round {
  size_t size;
  const char* kind; /* "ballistic", "shell", "bomb" or "missile". */
  int32_t seat;     /* MUSTER_NONE for a neutral's. */
  muster_frontline_point place;
  int32_t y;
} muster_frontline_round;

const muster_frontline_round* muster_frontline_round_at(muster_frontline* game, size_t index);

const muster_frontline_point* muster_frontline_metal_spot_at(muster_frontline* game, size_t index);

/* Of a cell of 16 world units. One that has none of these is a cliff or a shallow. */
typedef enum muster_frontline_surface {
  MUSTER_FRONTLINE_DRIVABLE = 1,
  MUSTER_FRONTLINE_SAILABLE = 2,
  MUSTER_FRONTLINE_WET = 4,
  MUSTER_FRONTLINE_ROAD = 8,
  MUSTER_FRONTLINE_RAIL = 16
} muster_frontline_surface;

typedef struct muster_frontline_ground {
  size_t size;
  int32_t height;   /* Of the land or the sea bed. */
  uint32_t surface; /* Bits of muster_frontline_surface. */
} muster_frontline_ground;

/* Set out->size first. Fails off the map, and on the record feed if this release cannot read the map. */
muster_status muster_frontline_ground_at(muster_frontline* game, int32_t x, int32_t z,
                                         muster_frontline_ground* out);

/* ---- Orders ---- */

/* Zero it, set its size, and set what the verb needs. docs/orders.md says what each does. */
typedef struct muster_frontline_order {
  size_t size;
  const uint32_t* units; /* At most 10,000. */
  size_t unit_count;
  int32_t verb;   /* A muster_frontline_verb. */
  int32_t queued; /* Non-zero: after what the units have to do already. */
  muster_frontline_point place;
  uint32_t target;
  uint32_t type;
  uint32_t count;
  int32_t move_stance; /* MUSTER_NONE leaves either as it is. */
  int32_t fire_stance;
  uint32_t squad;
} muster_frontline_order;

/* The payload for muster_client_submit(), which is valid until the next call of this. Whether the units can
 * obey is for the server to say. */
muster_status muster_frontline_encode(muster_frontline* game, const muster_frontline_order* order,
                                      const void** payload, size_t* size);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
