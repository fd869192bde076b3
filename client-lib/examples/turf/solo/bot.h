/* A computer player. It presses keys as a person would, and changes nothing in the game. */
#ifndef TURF_BOT_H
#define TURF_BOT_H

#include "rules.h"

/* Zero it to begin. Any bytes make a sound one. */
typedef struct TurfBot {
  uint32_t random;
  uint8_t column; /* Of the tile that it is bound for. */
  uint8_t row;
  uint16_t patience;
} TurfBot;

uint8_t turf_bot_keys(TurfBot* bot, const Turf* game, int player);

#endif
