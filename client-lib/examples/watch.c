/* Watches a match without simulating it, and prints the orders of its next 90 ticks.
 *
 *   muster-example-watch HOST[:PORT] [ROOM] */
#include <inttypes.h>
#include <muster.h>
#include <stdio.h>

enum { ticks_to_watch = 90 };

static void print_frame(const muster_frame* frame) {
  for (size_t i = 0; i < frame->order_count; ++i) {
    printf("tick %" PRIu32 ": seat %" PRIu32 " gives an order of %zu bytes\n", frame->tick,
           frame->orders[i].seat, frame->orders[i].payload_size);
  }
}

int main(int argc, char** argv) {
  muster_config config = {0};
  config.size = sizeof config;
  config.server = argc > 1 ? argv[1] : "127.0.0.1";
  config.room = argc > 2 ? argv[2] : NULL;
  config.role = MUSTER_ROLE_WATCHER;

  muster_client* client = NULL;
  muster_status status = muster_client_open(&config, &client);
  int frames = 0;
  while (status >= MUSTER_OK) {
    const muster_event* event = NULL;
    status = muster_client_poll(client, 100, &event);
    if (status != MUSTER_OK) continue;

    if (event->type == MUSTER_EVENT_FRAME) {
      print_frame(&event->as.frame);
      if (++frames == ticks_to_watch || event->as.frame.last) muster_client_leave(client);
    } else if (event->type == MUSTER_EVENT_CLOSED) {
      const int left = event->as.closed.reason == MUSTER_CLOSE_LEFT;
      printf("%d frames, then: %s\n", frames, event->as.closed.text);
      muster_client_close(client);
      return left ? 0 : 1;
    }
  }
  fprintf(stderr, "%s\n", muster_client_error(client));
  muster_client_close(client);
  return 1;
}
