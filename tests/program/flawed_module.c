/* A game that adds up its orders, and is decided at tick 50. Its settings name a flaw, which most often shows
 * at tick 20. */
#include <muster_module.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { flawed_tick = 20, last_tick = 50 };

typedef struct Tally {
  uint32_t tick;
  uint32_t sum;
  uint32_t bonus; /* The last field of a save, which some flaws leave out. */
  char flaw[32];
} Tally;

static Tally only_state;
static uint32_t calls;
static uint32_t shared_sum;

static int has(const Tally* tally, const char* flaw) {
  return strcmp(tally->flaw, flaw) == 0;
}

static int shows(const Tally* tally, const char* flaw) {
  return has(tally, flaw) && tally->tick >= flawed_tick;
}

static const char* create(const muster_module_launch* launch, void** state) {
  Tally tally = {.sum = (uint32_t)launch->seed};
  if (launch->settings_size >= sizeof tally.flaw) return "no flaw has so long a name";
  memcpy(tally.flaw, launch->settings, launch->settings_size);
  for (uint32_t seat = 0; seat < launch->seat_count; ++seat)
    tally.sum += (uint32_t)launch->seats[seat]->data_size;
  if (has(&tally, "no-state")) return NULL;
  if (has(&tally, "unset")) tally.sum = ++calls;
  *state = has(&tally, "one-state") ? &only_state : malloc(sizeof tally);
  if (*state) memcpy(*state, &tally, sizeof tally);
  return NULL;
}

static void destroy(void* state) {
  if (state != &only_state) free(state);
}

static const char* step(void* state, const muster_module_frame* frame) {
  Tally* const tally = state;
  if (frame->tick != ++tally->tick) return "the frame is of another tick";
  if (shows(tally, "step-fails")) return "it broke\033[31m";
  tally->sum += (uint32_t)frame->order_count + tally->bonus;
  if (tally->tick == flawed_tick) tally->bonus = 7;
  if (shows(tally, "static")) tally->sum += ++calls;
  if (shows(tally, "shared")) ++shared_sum;
  return NULL;
}

static uint64_t checksum(const void* state) {
  const Tally* const tally = state;
  return ((uint64_t)tally->tick << 32) + tally->sum + shared_sum;
}

static size_t save_size(const Tally* tally) {
  return has(tally, "unsaved") || has(tally, "unseen") ? offsetof(Tally, bonus) : offsetof(Tally, flaw);
}

static const char* save(const void* state, muster_module_writer* out) {
  if (!shows(state, "empty-save"))
    out->write(out, shows(state, "null-save") ? NULL : state, save_size(state));
  return NULL;
}

static const char* load(void* state, const void* saved, size_t size) {
  if (size != save_size(state)) return "that is no tally";
  memcpy(state, saved, size);
  return NULL;
}

static const char* dump(const void* state, muster_module_writer* out) {
  const Tally* const tally = state;
  char text[80];
  const int size = snprintf(text, sizeof text, "tick %u\nsum %u\nbonus %u\n", tally->tick,
                            tally->sum + shared_sum, has(tally, "unseen") ? 0 : tally->bonus);
  out->write(out, text, (size_t)size);
  return NULL;
}

static void result(const void* state, muster_module_result* out) {
  static const char outcome[MUSTER_MODULE_MAX_OUTCOME_BYTES + 1] = "sums";
  const Tally* const tally = state;
  out->decided = tally->tick >= last_tick;
  out->winner = has(tally, "stranger-wins") ? 9 : 1;
  out->outcome->write(out->outcome, outcome, has(tally, "long-outcome") ? sizeof outcome : strlen(outcome));
}

static const char* think(void* computer, const void* state, uint32_t seat, muster_module_writer* out) {
  (void)computer;
  const int orders = shows(state, "chatty") ? MUSTER_MODULE_MAX_ORDERS + 1 : 1;
  for (int order = 0; order < orders; ++order) out->write(out, &seat, sizeof seat);
  if (shows(state, "meddles")) ++((Tally*)state)->sum;
  return NULL;
}

const muster_module* muster_module_describe(void) {
  static const char* const computers[] = {"adder"};
  static const muster_module tally = {.size = sizeof tally,
                                      .interface_version = MUSTER_MODULE_INTERFACE + INTERFACES_AHEAD,
                                      .game = "tally",
                                      .rules_version = 3,
                                      .content_hash = "abc",
                                      .content_hash_size = 3,
                                      .tick_us = 50000,
                                      .create = create,
                                      .destroy = destroy,
                                      .step = step,
                                      .checksum = checksum,
                                      .save = save,
                                      .load = load,
                                      .dump = dump,
                                      .result = result,
                                      .computers = computers,
                                      .computer_count = 1,
                                      .computer_think = think};
  return &tally;
}
