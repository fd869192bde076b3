/* The window and the keyboard. */
#ifndef TURF_SCREEN_H
#define TURF_SCREEN_H

#include <SDL.h>

#include "rules.h"

typedef struct Screen {
  SDL_Window* window;
  SDL_Renderer* renderer;
} Screen;

/* Returns 0, and says why, if there can be no window. Close it either way. */
int screen_open(Screen* screen);
void screen_close(Screen* screen);
/* `you` may be TURF_NOBODY. */
void screen_draw(const Screen* screen, const Turf* game, int you);
/* In the title, and on standard output. */
void screen_say(const Screen* screen, const char* text);
/* Takes the window's events. Returns 0 if the player wants to leave. */
int screen_read_keys(uint8_t* keys);

#endif
