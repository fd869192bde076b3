/* The least game that uses all of the loop: each seat adds its input to a counter, for 100 ticks.
 *
 *   counters play HOST:PORT SEATS
 *   counters replay FILE */
#include <inttypes.h>
#include <muster.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { last_tick = 100 };

typedef struct game {
  uint64_t tick;
  uint64_t sum;
  uint64_t inputs_seen;
} game;

static void step(game* state, const muster_frame* frame) {
  if (state->tick == last_tick) return;
  ++state->tick;
  for (uint32_t seat = 0; seat < frame->input_count; ++seat) {
    if (frame->inputs[seat].size == 0) continue;
    state->sum = (state->sum * 31) + *(const unsigned char*)frame->inputs[seat].data;
    ++state->inputs_seen;
  }
}

/* Returns the exit status once there is one, and -1 until then. */
static int handle(muster_client* client, const muster_event* event, game* state) {
  muster_statistics statistics = {.size = sizeof statistics};
  switch (event->type) {
    case MUSTER_EVENT_LAUNCH: *state = (game){.sum = event->as.launch.seed}; break;
    case MUSTER_EVENT_SNAPSHOT:
      if (event->as.snapshot.state_size == sizeof *state)
        memcpy(state, event->as.snapshot.state, sizeof *state);
      break;
    case MUSTER_EVENT_FRAME:
      step(state, &event->as.frame);
      muster_client_report_checksum(client, event->as.frame.tick, state->sum);
      if (state->tick == last_tick) {
        const muster_result result = {sizeof result, MUSTER_NONE, last_tick, state->sum, NULL, 0};
        muster_client_report_result(client, &result);
      }
      break;
    case MUSTER_EVENT_SAVE: muster_client_report_state(client, state, sizeof *state); break;
    case MUSTER_EVENT_ENDED:
      muster_client_statistics(client, &statistics);
      printf("checksum %" PRIx64 " of %" PRIu64 " inputs\n", state->sum, state->inputs_seen);
      return event->as.ended.reason != MUSTER_END_DECIDED || statistics.checksums_matched == 0 ||
             statistics.desyncs > 0;
    case MUSTER_EVENT_CLOSED: fprintf(stderr, "%s\n", event->as.closed.text); return 1;
    default: break;
  }
  return -1;
}

int main(int argc, char** argv) {
  if (argc < 3 || muster_version() != MUSTER_VERSION_NUMBER) return 2;
  const muster_terms terms = {.size = sizeof terms,
                              .game = "counters",
                              .rules_version = 1,
                              .tick_us = 8000,
                              .input_every_tick = 1,
                              .snapshots = 1};
  const muster_match match = {
      .size = sizeof match, .terms = &terms, .humans = argc > 3 ? strtoul(argv[3], NULL, 10) : 1};
  const muster_config config = {.size = sizeof config,
                                .server = argv[2],
                                .replay = strcmp(argv[1], "replay") == 0 ? argv[2] : NULL,
                                .room = "outside",
                                .create = &match,
                                .create_if_missing = 1};
  muster_client* client = NULL;
  muster_status status = muster_client_open(&config, &client);
  game state = {0};
  int exit_status = -1;
  while (status >= MUSTER_OK && exit_status < 0) {
    const unsigned char input = (unsigned char)(state.tick / 10);
    muster_client_set_input(client, &input, sizeof input);
    muster_pace pace = {.size = sizeof pace};
    muster_client_pace(client, &pace);
    const muster_event* event = NULL;
    for (uint32_t wait_ms = pace.ticks > 0 ? 0 : 1 + (pace.wait_us / 1000); exit_status < 0; wait_ms = 0) {
      status = muster_client_poll(client, wait_ms, &event);
      if (status != MUSTER_OK) break;
      exit_status = handle(client, event, &state);
    }
  }
  if (status < MUSTER_OK) fprintf(stderr, "%s\n", muster_client_error(client));
  muster_client_close(client);
  return exit_status == 0 ? 0 : 1;
}
