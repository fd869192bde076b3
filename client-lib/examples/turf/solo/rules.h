/* Turf: roll over the floor to paint it, grab the pots, and dash into the others. The most paint wins.
 * The rules use integers only, and know nothing of screens or clocks. */
#ifndef TURF_RULES_H
#define TURF_RULES_H

#include <stddef.h>
#include <stdint.h>

enum {
  TURF_TICKS_PER_SECOND = 60,
  TURF_USUAL_SECONDS = 60,
  TURF_MAX_SECONDS = 600,
  TURF_MAX_PLAYERS = 4,
  TURF_COLUMNS = 40,
  TURF_ROWS = 28,
  TURF_TILE = 256, /* Places and speeds are in 1/256 of a tile. */
  TURF_BALL_RADIUS = 180,
  TURF_NOBODY = -1
};

/* A player's input for one tick is a byte of these. */
enum { TURF_UP = 1, TURF_DOWN = 2, TURF_LEFT = 4, TURF_RIGHT = 8, TURF_DASH = 16 };

typedef struct TurfPoint {
  int32_t x;
  int32_t y;
} TurfPoint;

typedef struct TurfBall {
  TurfPoint place;
  TurfPoint speed;
  int32_t dash_wait; /* Both count ticks down to 0. */
  int32_t dizzy;
} TurfBall;

/* Every field has 32 bits, so that a save is a list of words. */
typedef struct Turf {
  uint32_t random;
  int32_t tick;
  int32_t last_tick;
  int32_t players;
  TurfBall balls[TURF_MAX_PLAYERS];
  TurfPoint pot;
  int32_t pot_wait; /* The pot is there while this is 0. */
  int32_t owners[TURF_ROWS][TURF_COLUMNS];
} Turf;

typedef struct TurfSave {
  uint8_t bytes[sizeof(Turf)];
} TurfSave;

/* Returns 0 unless there are 2 to 4 players and 1 to 600 seconds. */
int turf_start(Turf* game, uint64_t seed, long players, long seconds);
/* Does nothing once the game is over. */
void turf_step(Turf* game, const uint8_t keys[TURF_MAX_PLAYERS]);
/* Gives a player a pot's worth of paint. */
void turf_spill(Turf* game, int player);

int turf_is_over(const Turf* game);
int turf_is_dashing(const TurfBall* ball);
int turf_score(const Turf* game, int player);
/* TURF_NOBODY in a tie. */
int turf_leader(const Turf* game);
int32_t turf_distance_squared(TurfPoint from, TurfPoint to);
/* From 0 to below the limit. */
int32_t turf_draw_lot(uint32_t* random, int32_t limit);

TurfSave turf_save(const Turf* game);
/* Returns 0, and changes nothing, unless the bytes are a possible game. */
int turf_load(Turf* game, const void* bytes, size_t size);

#endif
