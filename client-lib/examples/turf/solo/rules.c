#include "rules.h"

#include <string.h>

enum {
  field_width = TURF_COLUMNS * TURF_TILE,
  field_height = TURF_ROWS * TURF_TILE,
  push = 5,
  grip = 10, /* A ball loses this fraction of its speed in a tick. */
  top_speed = 200,
  dash_push = 130,
  dash_ticks = 16,
  dash_interval = 90,
  dizzy_ticks = 80,
  pot_interval = 180,
  contact = 2 * TURF_BALL_RADIUS,
  brush_radius = 240,
  hit_radius = 3 * TURF_TILE,
  pot_radius = 5 * TURF_TILE,
  word_count = sizeof(Turf) / sizeof(uint32_t)
};

static int within(long value, long least, long most) {
  return value >= least && value <= most;
}

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
  if (value < least) return least;
  return value > most ? most : value;
}

int32_t turf_distance_squared(TurfPoint from, TurfPoint to) {
  return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
}

int32_t turf_draw_lot(uint32_t* random, int32_t limit) {
  *random = *random * 1664525U + 1013904223U;
  return (int32_t)(*random >> 8) % limit;
}

static void hide_pot(Turf* game) {
  game->pot.x = (3 + turf_draw_lot(&game->random, TURF_COLUMNS - 5)) * TURF_TILE;
  game->pot.y = (3 + turf_draw_lot(&game->random, TURF_ROWS - 5)) * TURF_TILE;
  game->pot_wait = pot_interval;
}

int turf_start(Turf* game, uint64_t seed, long players, long seconds) {
  static const TurfPoint quarters[TURF_MAX_PLAYERS] = {{1, 1}, {3, 3}, {3, 1}, {1, 3}};
  if (!within(players, 2, TURF_MAX_PLAYERS) || !within(seconds, 1, TURF_MAX_SECONDS)) return 0;
  memset(game, 0, sizeof *game);
  game->random = (uint32_t)(seed ^ (seed >> 32));
  game->last_tick = (int32_t)seconds * TURF_TICKS_PER_SECOND;
  game->players = (int32_t)players;
  for (int player = 0; player < TURF_MAX_PLAYERS; ++player) {
    game->balls[player].place.x = quarters[player].x * field_width / 4;
    game->balls[player].place.y = quarters[player].y * field_height / 4;
  }
  for (int row = 0; row < TURF_ROWS; ++row) {
    for (int column = 0; column < TURF_COLUMNS; ++column) game->owners[row][column] = TURF_NOBODY;
  }
  hide_pot(game);
  return 1;
}

static void paint(Turf* game, int player, int32_t radius) {
  const TurfPoint centre = game->balls[player].place;
  const int32_t last_row = clamp((centre.y + radius) / TURF_TILE, 0, TURF_ROWS - 1);
  for (int32_t row = clamp((centre.y - radius) / TURF_TILE, 0, last_row); row <= last_row; ++row) {
    for (int32_t column = 0; column < TURF_COLUMNS; ++column) {
      const TurfPoint tile = {column * TURF_TILE + TURF_TILE / 2, row * TURF_TILE + TURF_TILE / 2};
      if (turf_distance_squared(centre, tile) <= radius * radius) game->owners[row][column] = player;
    }
  }
}

void turf_spill(Turf* game, int player) {
  paint(game, player, pot_radius);
}

int turf_is_dashing(const TurfBall* ball) {
  return ball->dash_wait > dash_interval - dash_ticks;
}

static void steer(TurfBall* ball, int keys) {
  const int32_t across = ((keys & TURF_RIGHT) != 0) - ((keys & TURF_LEFT) != 0);
  const int32_t down = ((keys & TURF_DOWN) != 0) - ((keys & TURF_UP) != 0);
  int32_t force = push;
  if ((keys & TURF_DASH) && ball->dash_wait == 0 && (across != 0 || down != 0)) {
    force = dash_push;
    ball->dash_wait = dash_interval;
  }
  if (across != 0 && down != 0) force = (force * 3 + 1) / 4;
  ball->speed.x += across * force;
  ball->speed.y += down * force;
}

/* Along one axis, between two walls. */
static void roll(int32_t* place, int32_t* speed, int32_t length) {
  const int32_t drag = (*speed + (*speed > 0 ? grip - 1 : 1 - grip)) / grip;
  *speed = clamp(*speed - drag, -top_speed, top_speed);
  const int32_t wanted = *place + *speed;
  *place = clamp(wanted, TURF_BALL_RADIUS, length - TURF_BALL_RADIUS);
  if (*place != wanted) *speed = -*speed;
}

static void hit(Turf* game, int dasher, int victim) {
  if (!turf_is_dashing(&game->balls[dasher]) || game->balls[victim].dizzy > 0) return;
  game->balls[victim].dizzy = dizzy_ticks;
  paint(game, dasher, hit_radius);
}

static void collide(Turf* game, int first, int second) {
  TurfBall* const a = &game->balls[first];
  TurfBall* const b = &game->balls[second];
  const int32_t gap = turf_distance_squared(a->place, b->place);
  if (gap >= contact * contact) return;
  const TurfPoint line = {b->place.x - a->place.x, b->place.y - a->place.y};
  const int32_t closing = (a->speed.x - b->speed.x) * line.x + (a->speed.y - b->speed.y) * line.y;
  if (closing <= 0) return;
  const TurfPoint shove = {line.x * closing / gap, line.y * closing / gap};
  a->speed = (TurfPoint){clamp(a->speed.x - shove.x, -top_speed, top_speed),
                         clamp(a->speed.y - shove.y, -top_speed, top_speed)};
  b->speed = (TurfPoint){clamp(b->speed.x + shove.x, -top_speed, top_speed),
                         clamp(b->speed.y + shove.y, -top_speed, top_speed)};
  hit(game, first, second);
  hit(game, second, first);
}

static void move(Turf* game, int player, int keys) {
  TurfBall* const ball = &game->balls[player];
  if (ball->dash_wait > 0) --ball->dash_wait;
  if (ball->dizzy > 0) --ball->dizzy;
  if (ball->dizzy == 0) steer(ball, keys);
  roll(&ball->place.x, &ball->speed.x, field_width);
  roll(&ball->place.y, &ball->speed.y, field_height);
  if (ball->dizzy > 0) return;
  paint(game, player, brush_radius);
  if (game->pot_wait == 0 && turf_distance_squared(ball->place, game->pot) < contact * contact) {
    turf_spill(game, player);
    hide_pot(game);
  }
}

void turf_step(Turf* game, const uint8_t keys[TURF_MAX_PLAYERS]) {
  if (turf_is_over(game)) return;
  ++game->tick;
  if (game->pot_wait > 0) --game->pot_wait;
  /* They take turns to go first. */
  for (int turn = 0; turn < game->players; ++turn) {
    const int player = (game->tick + turn) % game->players;
    move(game, player, keys[player]);
  }
  for (int first = 0; first < game->players; ++first) {
    for (int second = first + 1; second < game->players; ++second) collide(game, first, second);
  }
}

int turf_is_over(const Turf* game) {
  return game->tick >= game->last_tick;
}

int turf_score(const Turf* game, int player) {
  int score = 0;
  for (int row = 0; row < TURF_ROWS; ++row) {
    for (int column = 0; column < TURF_COLUMNS; ++column) score += game->owners[row][column] == player;
  }
  return score;
}

int turf_leader(const Turf* game) {
  int leader = TURF_NOBODY;
  int best = -1;
  for (int player = 0; player < game->players; ++player) {
    const int score = turf_score(game, player);
    if (score < best) continue;
    leader = score > best ? player : TURF_NOBODY;
    best = score;
  }
  return leader;
}

/* The low byte of each word comes first, on every machine. */
TurfSave turf_save(const Turf* game) {
  uint32_t words[word_count];
  memcpy(words, game, sizeof words);
  TurfSave save;
  for (size_t at = 0; at < sizeof save; ++at) save.bytes[at] = (uint8_t)(words[at / 4] >> (at % 4 * 8));
  return save;
}

static int is_on_field(TurfPoint place) {
  return within(place.x, 0, field_width) && within(place.y, 0, field_height);
}

static int is_possible_ball(const TurfBall* ball) {
  return is_on_field(ball->place) && within(ball->speed.x, -top_speed, top_speed) &&
         within(ball->speed.y, -top_speed, top_speed) && within(ball->dash_wait, 0, dash_interval) &&
         within(ball->dizzy, 0, dizzy_ticks);
}

static int is_possible(const Turf* game) {
  if (!within(game->players, 2, TURF_MAX_PLAYERS) || !is_on_field(game->pot)) return 0;
  if (!within(game->last_tick, 1, (long)TURF_MAX_SECONDS * TURF_TICKS_PER_SECOND)) return 0;
  int possible = within(game->tick, 0, game->last_tick) && within(game->pot_wait, 0, pot_interval);
  for (int player = 0; player < TURF_MAX_PLAYERS; ++player)
    possible &= is_possible_ball(&game->balls[player]);
  for (int row = 0; row < TURF_ROWS; ++row) {
    for (int column = 0; column < TURF_COLUMNS; ++column)
      possible &= within(game->owners[row][column], TURF_NOBODY, game->players - 1);
  }
  return possible;
}

int turf_load(Turf* game, const void* bytes, size_t size) {
  uint32_t words[word_count] = {0};
  if (size != sizeof words) return 0;
  for (size_t at = 0; at < size; ++at) words[at / 4] |= (uint32_t)((const uint8_t*)bytes)[at] << (at % 4 * 8);
  Turf loaded;
  memcpy(&loaded, words, sizeof loaded);
  if (!is_possible(&loaded)) return 0;
  *game = loaded;
  return 1;
}
