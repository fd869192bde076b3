/* Arrows or WASD roll, Space dashes, and Escape leaves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bot.h"
#include "rules.h"
#include "screen.h"

static const char* const usage =
    "turf [--players 2-4] [--seconds 1-600]\n"
    "     [--bot] [--cheat TICK]\n";

typedef struct App {
  long players;
  long seconds;
  int bot_plays;   /* A bot has the keys, and leaves at the end. */
  long cheat_tick; /* You get a pot of paint for nothing. */
  Screen screen;
  Turf game;
  TurfBot bots[TURF_MAX_PLAYERS];
  int you;
  int finished;
  int failed;
  Uint64 began_ms;
} App;

static int read_number(const char* text, long* number) {
  char* end = NULL;
  *number = strtol(text, &end, 10);
  return end != text && *end == '\0' && *number >= 0 && *number <= 100000;
}

static int read_option(App* app, const char* flag, const char* value) {
  if (strcmp(flag, "--players") == 0) return read_number(value, &app->players);
  if (strcmp(flag, "--seconds") == 0) return read_number(value, &app->seconds);
  if (strcmp(flag, "--cheat") == 0) return read_number(value, &app->cheat_tick);
  return 0;
}

static int read_options(App* app, int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    if (strcmp(argv[i], "--bot") == 0) {
      app->bot_plays = 1;
    } else {
      if (i + 1 == argc || !read_option(app, argv[i], argv[i + 1])) return 0;
      ++i;
    }
  }
  return 1;
}

static void advance(App* app, const uint8_t keys[TURF_MAX_PLAYERS]) {
  turf_step(&app->game, keys);
  if (app->game.tick == app->cheat_tick && app->you != TURF_NOBODY) {
    turf_spill(&app->game, app->you);
    app->cheat_tick = 0;
  }
}

static void finish(App* app) {
  static const char* const verdicts[] = {"A tie", "Red wins", "Blue wins", "Yellow wins", "Purple wins"};
  const Turf* const game = &app->game;
  char text[80];
  snprintf(text, sizeof text, "%s: %d %d %d %d", verdicts[turf_leader(game) + 1], turf_score(game, 0),
           turf_score(game, 1), turf_score(game, 2), turf_score(game, 3));
  screen_say(&app->screen, text);
  app->finished = 1;
}

/* Runs the ticks that are due, and returns the milliseconds until the next. */
static Uint32 run_ticks(App* app, uint8_t your_keys) {
  const Uint64 now = (SDL_GetTicks64() - app->began_ms) * TURF_TICKS_PER_SECOND;
  while ((Uint64)app->game.tick < now / 1000 && !app->finished) {
    uint8_t keys[TURF_MAX_PLAYERS] = {your_keys};
    for (int bot = 1; bot < app->game.players; ++bot)
      keys[bot] = turf_bot_keys(&app->bots[bot], &app->game, bot);
    advance(app, keys);
    if (turf_is_over(&app->game)) finish(app);
  }
  return (Uint32)(1000 - now % 1000) / TURF_TICKS_PER_SECOND + 1;
}

static void play(App* app) {
  uint8_t keys = 0;
  while (screen_read_keys(&keys) && !(app->finished && app->bot_plays)) {
    if (app->bot_plays && app->you != TURF_NOBODY) keys = turf_bot_keys(&app->bots[0], &app->game, app->you);
    const Uint32 wait_ms = run_ticks(app, keys);
    screen_draw(&app->screen, &app->game, app->you);
    SDL_Delay(wait_ms);
  }
}

int main(int argc, char** argv) {
  App app = {.players = 4, .seconds = TURF_USUAL_SECONDS};
  const uint64_t seed = SDL_GetPerformanceCounter();
  if (!read_options(&app, argc, argv) || !turf_start(&app.game, seed, app.players, app.seconds)) {
    fputs(usage, stderr);
    return 2;
  }
  app.failed = !screen_open(&app.screen);
  app.began_ms = SDL_GetTicks64();
  if (!app.failed) play(&app);
  screen_close(&app.screen);
  return app.failed;
}
