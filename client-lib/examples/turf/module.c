/* Turf as a game module: the server simulates it with the rules of the patched game, and seats its bot. */
#include <muster_module.h>
#include <stdlib.h>
#include <string.h>

#include "bot.h"
#include "rules.h"

static const char* create(const muster_module_launch* launch, void** state) {
  Turf game;
  if (!turf_launch(&game, launch->seed, launch->seat_count, launch->settings, launch->settings_size))
    return "Turf takes 2 to 4 seats, and for its settings 1 to 600 seconds";
  for (uint32_t seat = 0; seat < launch->seat_count; ++seat) {
    if (launch->seats[seat]->team != seat) return "Turf has no teams";
  }
  *state = malloc(sizeof game);
  if (!*state) return "there is no memory";
  memcpy(*state, &game, sizeof game);
  return NULL;
}

static const char* step(void* state, const muster_module_frame* frame) {
  uint8_t keys[TURF_MAX_PLAYERS] = {0};
  for (size_t i = 0; i < frame->order_count; ++i) {
    const muster_module_order* const input = &frame->orders[i];
    if (input->payload_size == 1) keys[input->seat] = *(const uint8_t*)input->payload;
  }
  turf_step(state, keys);
  return NULL;
}

static uint64_t checksum(const void* state) {
  return turf_checksum(state);
}

static const char* save(const void* state, muster_module_writer* out) {
  const TurfSave saved = turf_save(state);
  out->write(out, saved.bytes, sizeof saved.bytes);
  return NULL;
}

static const char* load(void* state, const void* saved, size_t size) {
  return turf_load(state, saved, size) ? NULL : "that is no game of Turf";
}

static const char* dump(const void* state, muster_module_writer* out) {
  char text[TURF_MAX_DUMP];
  out->write(out, text, turf_dump(state, text));
  return NULL;
}

static void result(const void* state, muster_module_result* out) {
  out->decided = turf_is_over(state);
  if (out->decided) out->winner = turf_leader(state);
}

static const char* create_bot(const char* name, const void* state, uint32_t seat, void** bot) {
  (void)name;
  (void)state;
  (void)seat;
  *bot = calloc(1, sizeof(TurfBot));
  return *bot ? NULL : "there is no memory";
}

static const char* think(void* bot, const void* state, uint32_t seat, muster_module_writer* out) {
  const uint8_t keys = turf_bot_keys(bot, state, (int)seat);
  out->write(out, &keys, 1);
  return NULL;
}

/* Only the server that wrote it reads it, so the struct's own bytes will do. */
static const char* save_bot(const void* bot, muster_module_writer* out) {
  out->write(out, bot, sizeof(TurfBot));
  return NULL;
}

static const char* load_bot(void* bot, const void* saved, size_t size) {
  if (size != sizeof(TurfBot)) return "that is no bot of Turf";
  memcpy(bot, saved, size);
  return NULL;
}

const muster_module* muster_module_describe(void) {
  static const char* const computers[] = {"bot"};
  static const muster_module turf = {.size = sizeof turf,
                                     .interface_version = MUSTER_MODULE_INTERFACE,
                                     .game = TURF_GAME,
                                     .rules_version = TURF_VERSION,
                                     .input_every_tick = 1,
                                     .tick_us = TURF_TICK_US,
                                     .create = create,
                                     .destroy = free,
                                     .step = step,
                                     .checksum = checksum,
                                     .save = save,
                                     .load = load,
                                     .dump = dump,
                                     .result = result,
                                     .computers = computers,
                                     .computer_count = 1,
                                     .computer_think = think,
                                     .computer_create = create_bot,
                                     .computer_destroy = free,
                                     .computer_save = save_bot,
                                     .computer_load = load_bot};
  return &turf;
}
