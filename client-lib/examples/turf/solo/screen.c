#include "screen.h"

#include <stdio.h>

enum {
  tile_pixels = 20,
  bar_pixels = 32,
  clock_pixels = 6,
  screen_width = TURF_COLUMNS * tile_pixels,
  screen_height = TURF_ROWS * tile_pixels + bar_pixels,
  ball_pixels = TURF_BALL_RADIUS * tile_pixels / TURF_TILE
};

static const SDL_Color inks[TURF_MAX_PLAYERS] = {
    {240, 96, 64, 255}, {64, 160, 240, 255}, {244, 204, 64, 255}, {176, 112, 232, 255}};
static const SDL_Color dark = {18, 20, 26, 255};
static const SDL_Color bare = {40, 44, 54, 255};
static const SDL_Color white = {250, 250, 250, 255};
static const SDL_Color grey = {130, 130, 140, 255};

int screen_open(Screen* screen) {
  *screen = (Screen){NULL, NULL};
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(screen_width, screen_height, SDL_WINDOW_RESIZABLE, &screen->window,
                                  &screen->renderer) != 0) {
    fprintf(stderr, "turf: no window: %s\n", SDL_GetError());
    return 0;
  }
  SDL_SetWindowTitle(screen->window, "Turf");
  SDL_RenderSetLogicalSize(screen->renderer, screen_width, screen_height);
  return 1;
}

void screen_close(Screen* screen) {
  if (screen->renderer) SDL_DestroyRenderer(screen->renderer);
  if (screen->window) SDL_DestroyWindow(screen->window);
  SDL_Quit();
}

static void fill(SDL_Renderer* renderer, SDL_Color colour, SDL_Rect area) {
  SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderFillRect(renderer, &area);
}

static SDL_Color dimmed(SDL_Color colour) {
  return (SDL_Color){(Uint8)(colour.r * 2 / 3), (Uint8)(colour.g * 2 / 3), (Uint8)(colour.b * 2 / 3), 255};
}

static void disc(SDL_Renderer* renderer, SDL_Color colour, TurfPoint place, int radius) {
  const int x = place.x * tile_pixels / TURF_TILE;
  const int y = place.y * tile_pixels / TURF_TILE + bar_pixels;
  for (int down = -radius; down <= radius; ++down) {
    int half = radius;
    while (half * half + down * down > radius * (radius + 1)) --half;
    fill(renderer, colour, (SDL_Rect){x - half, y + down, 2 * half + 1, 1});
  }
}

static void draw_floor(SDL_Renderer* renderer, const Turf* game) {
  for (int row = 0; row < TURF_ROWS; ++row) {
    for (int column = 0; column < TURF_COLUMNS; ++column) {
      const int owner = game->owners[row][column];
      fill(
          renderer, owner == TURF_NOBODY ? bare : dimmed(inks[owner]),
          (SDL_Rect){column * tile_pixels, row * tile_pixels + bar_pixels, tile_pixels - 1, tile_pixels - 1});
    }
  }
}

/* Each player's share of the floor, and under that the time that is left. */
static void draw_bar(SDL_Renderer* renderer, const Turf* game) {
  int x = 0;
  for (int player = 0; player < game->players; ++player) {
    const int width = turf_score(game, player) * screen_width / (TURF_ROWS * TURF_COLUMNS);
    fill(renderer, inks[player], (SDL_Rect){x, 0, width, bar_pixels - clock_pixels - 4});
    x += width;
  }
  const int left = (game->last_tick - game->tick) * screen_width / game->last_tick;
  fill(renderer, white, (SDL_Rect){0, bar_pixels - clock_pixels - 2, left, clock_pixels});
}

/* Yours has a white ring. A dot shows that a dash is ready. */
static void draw_ball(SDL_Renderer* renderer, const Turf* game, int player, int yours) {
  const TurfBall* const ball = &game->balls[player];
  const int radius = ball_pixels + (turf_is_dashing(ball) ? 3 : 0);
  disc(renderer, yours ? white : dark, ball->place, radius + 3);
  disc(renderer, ball->dizzy / 5 % 2 ? grey : inks[player], ball->place, radius);
  if (ball->dash_wait == 0) disc(renderer, dark, ball->place, 3);
}

void screen_draw(const Screen* screen, const Turf* game, int you) {
  SDL_Renderer* const renderer = screen->renderer;
  SDL_SetRenderDrawColor(renderer, dark.r, dark.g, dark.b, dark.a);
  SDL_RenderClear(renderer);
  draw_floor(renderer, game);
  draw_bar(renderer, game);
  const int pulse = game->tick / 6 % 4;
  if (game->pot_wait < TURF_TICKS_PER_SECOND) disc(renderer, grey, game->pot, 4);
  if (game->pot_wait == 0) disc(renderer, white, game->pot, 8 + pulse);
  for (int player = 0; player < game->players; ++player) draw_ball(renderer, game, player, player == you);
  SDL_RenderPresent(renderer);
}

void screen_say(const Screen* screen, const char* text) {
  SDL_SetWindowTitle(screen->window, text);
  puts(text);
  fflush(stdout);
}

int screen_read_keys(uint8_t* keys) {
  static const struct {
    SDL_Scancode code;
    uint8_t key;
  } bindings[] = {
      {SDL_SCANCODE_UP, TURF_UP},       {SDL_SCANCODE_W, TURF_UP},      {SDL_SCANCODE_DOWN, TURF_DOWN},
      {SDL_SCANCODE_S, TURF_DOWN},      {SDL_SCANCODE_LEFT, TURF_LEFT}, {SDL_SCANCODE_A, TURF_LEFT},
      {SDL_SCANCODE_RIGHT, TURF_RIGHT}, {SDL_SCANCODE_D, TURF_RIGHT},   {SDL_SCANCODE_SPACE, TURF_DASH}};
  int stays = 1;
  for (SDL_Event event; SDL_PollEvent(&event);) stays &= event.type != SDL_QUIT;
  const Uint8* const held = SDL_GetKeyboardState(NULL);
  *keys = 0;
  for (size_t i = 0; i < SDL_arraysize(bindings); ++i) {
    if (held[bindings[i].code]) *keys |= bindings[i].key;
  }
  return stays && !held[SDL_SCANCODE_ESCAPE];
}
