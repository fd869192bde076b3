#include "bot.h"

enum { pot_reach = 9 * TURF_TILE, dash_reach = 3 * TURF_TILE, tiles_tried = 12, ticks_of_patience = 50 };

static TurfPoint goal_of(const TurfBot* bot) {
  return (TurfPoint){bot->column % TURF_COLUMNS * TURF_TILE + TURF_TILE / 2,
                     bot->row % TURF_ROWS * TURF_TILE + TURF_TILE / 2};
}

static void choose_goal(TurfBot* bot, const Turf* game, int player) {
  bot->random += game->random + (uint32_t)player;
  bot->patience = ticks_of_patience;
  for (int attempt = 0; attempt < tiles_tried; ++attempt) {
    bot->column = (uint8_t)turf_draw_lot(&bot->random, TURF_COLUMNS);
    bot->row = (uint8_t)turf_draw_lot(&bot->random, TURF_ROWS);
    if (game->owners[bot->row][bot->column] != player) return;
  }
}

static int keys_towards(TurfPoint from, TurfPoint to) {
  const int32_t slack = TURF_TILE / 2;
  return (to.x > from.x + slack ? TURF_RIGHT : 0) | (to.x < from.x - slack ? TURF_LEFT : 0) |
         (to.y > from.y + slack ? TURF_DOWN : 0) | (to.y < from.y - slack ? TURF_UP : 0);
}

uint8_t turf_bot_keys(TurfBot* bot, const Turf* game, int player) {
  const TurfBall* const ball = &game->balls[player];
  for (int other = 0; other < game->players && ball->dash_wait == 0; ++other) {
    const TurfBall* const prey = &game->balls[other];
    const int near = turf_distance_squared(ball->place, prey->place) < dash_reach * dash_reach;
    if (other != player && near && prey->dizzy == 0)
      return (uint8_t)(keys_towards(ball->place, prey->place) | TURF_DASH);
  }
  if (game->pot_wait == 0 && turf_distance_squared(ball->place, game->pot) < pot_reach * pot_reach)
    return (uint8_t)keys_towards(ball->place, game->pot);
  if (bot->patience == 0 || keys_towards(ball->place, goal_of(bot)) == 0) choose_goal(bot, game, player);
  --bot->patience;
  return (uint8_t)keys_towards(ball->place, goal_of(bot));
}
