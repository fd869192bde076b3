/* Plays Frontline against the computer, as a lockstep peer or on the record feed: the commander puts up an
 * extractor on the nearest metal spot, and then resigns.
 *
 *   muster-example-frontline HOST[:PORT] lockstep|records */
#include <inttypes.h>
#include <muster.h>
#include <muster_frontline.h>
#include <stdio.h>
#include <string.h>

typedef struct Player {
  muster_client* client;
  muster_frontline* game;
  int32_t feed;
  int32_t seat;
  int orders_given;
} Player;

/* The seat's first finished unit of that type, or null. */
static const muster_frontline_unit* own_unit(const Player* player, const char* type_name) {
  const int32_t type = muster_frontline_type_named(player->game, type_name);
  for (size_t i = 0;; ++i) {
    const muster_frontline_unit* const unit = muster_frontline_unit_at(player->game, i);
    if (!unit || (unit->seat == player->seat && (int32_t)unit->type == type && unit->built == 1000))
      return unit;
  }
}

static muster_frontline_point nearest_metal_spot(muster_frontline* game, muster_frontline_point from) {
  muster_frontline_point nearest = from;
  double least = -1;
  for (size_t i = 0; muster_frontline_metal_spot_at(game, i); ++i) {
    const muster_frontline_point spot = *muster_frontline_metal_spot_at(game, i);
    const double east = (double)spot.x - from.x;
    const double south = (double)spot.z - from.z;
    if (least >= 0 && east * east + south * south >= least) continue;
    least = east * east + south * south;
    nearest = spot;
  }
  return nearest;
}

static muster_status give(Player* player, const muster_frontline_order* order) {
  const void* payload = NULL;
  size_t size = 0;
  const muster_status status = muster_frontline_encode(player->game, order, &payload, &size);
  if (status == MUSTER_OK && muster_client_submit(player->client, payload, size, NULL) == MUSTER_OK)
    ++player->orders_given;
  return status;
}

static muster_status think(Player* player) {
  const muster_frontline_unit* const commander = own_unit(player, "commander");
  const muster_frontline_unit* const extractor = own_unit(player, "extractor");
  muster_frontline_order order = {.size = sizeof order};
  if (commander && player->orders_given == 0) {
    order.verb = MUSTER_FRONTLINE_BUILD;
    order.units = &commander->id;
    order.unit_count = 1;
    order.type = (uint32_t)muster_frontline_type_named(player->game, "extractor");
    order.place = nearest_metal_spot(player->game, commander->place);
    return give(player, &order);
  }
  if (extractor && player->orders_given == 1) {
    printf("The extractor stands at (%d, %d)\n", extractor->place.x / MUSTER_FRONTLINE_WORLD_UNIT,
           extractor->place.z / MUSTER_FRONTLINE_WORLD_UNIT);
    order.verb = MUSTER_FRONTLINE_RESIGN;
    return give(player, &order);
  }
  return MUSTER_OK;
}

/* After the game has moved to that tick, if it has. */
static muster_status arrive(Player* player, muster_status moved, uint32_t tick) {
  uint64_t checksum = 0;
  if (moved != MUSTER_OK) return moved;
  muster_frontline_checksum(player->game, &checksum);
  muster_client_report_checksum(player->client, tick, checksum);
  return think(player);
}

static muster_status load(const Player* player, const muster_snapshot* snapshot) {
  return player->feed == MUSTER_FEED_RECORDS
             ? muster_frontline_load(player->game, snapshot->keyframe, snapshot->keyframe_size)
             : muster_frontline_load(player->game, snapshot->state, snapshot->state_size);
}

static muster_status report_state(const Player* player) {
  const void* state = NULL;
  size_t size = 0;
  const muster_status status = muster_frontline_save(player->game, &state, &size);
  if (status == MUSTER_OK) muster_client_report_state(player->client, state, size);
  return status;
}

static void say_farewell(const Player* player, const muster_ended* ended) {
  muster_statistics statistics = {.size = sizeof statistics};
  uint64_t checksum = 0;
  muster_client_statistics(player->client, &statistics);
  muster_frontline_checksum(player->game, &checksum);
  printf("Team %d has won at tick %" PRIu32 ", on checksum %016" PRIx64 ", with %" PRIu64 " desyncs\n",
         ended->winner, ended->tick, checksum, statistics.desyncs);
  muster_client_leave(player->client);
}

/* Returns how the game library fared. */
static muster_status handle(Player* player, const muster_event* event) {
  const muster_frame* const frame = &event->as.frame;
  const muster_update* const update = &event->as.update;
  switch (event->type) {
    case MUSTER_EVENT_JOINED:
      player->feed = event->as.joined.feed;
      player->seat = event->as.joined.seat;
      return MUSTER_OK;
    case MUSTER_EVENT_LAUNCH:
      muster_frontline_close(player->game);
      return muster_frontline_open(event->as.launch.message, event->as.launch.message_size, player->feed,
                                   &player->game);
    case MUSTER_EVENT_SNAPSHOT: return load(player, &event->as.snapshot);
    case MUSTER_EVENT_FRAME:
      return arrive(player, muster_frontline_step(player->game, frame->orders, frame->order_count),
                    frame->tick);
    case MUSTER_EVENT_UPDATE:
      return arrive(player, muster_frontline_apply(player->game, update->records, update->records_size),
                    update->tick);
    case MUSTER_EVENT_SAVE: return report_state(player);
    case MUSTER_EVENT_ORDER_REFUSED: printf("Refused: %s\n", event->as.order_refused.text); return MUSTER_OK;
    case MUSTER_EVENT_ENDED: say_farewell(player, &event->as.ended); return MUSTER_OK;
    default: return MUSTER_OK;
  }
}

/* Returns null, or what went wrong. */
static const char* play(Player* player, const muster_config* config) {
  muster_status status = muster_client_open(config, &player->client);
  while (status >= MUSTER_OK) {
    const muster_event* event = NULL;
    status = muster_client_poll(player->client, 100, &event);
    if (status != MUSTER_OK) continue;
    if (event->type == MUSTER_EVENT_CLOSED)
      return event->as.closed.reason == MUSTER_CLOSE_LEFT ? NULL : event->as.closed.text;
    if (handle(player, event) != MUSTER_OK) return muster_frontline_error(player->game);
  }
  return muster_client_error(player->client);
}

int main(int argc, char** argv) {
  if (argc != 3 || (strcmp(argv[2], "lockstep") != 0 && strcmp(argv[2], "records") != 0)) {
    fputs("muster-example-frontline HOST[:PORT] lockstep|records\n", stderr);
    return 2;
  }
  const muster_seat seats[] = {
      {.size = sizeof(muster_seat), .player = "human", .team = MUSTER_NONE, .start = MUSTER_NONE},
      {.size = sizeof(muster_seat), .player = "builtin", .team = MUSTER_NONE, .start = MUSTER_NONE}};
  const muster_match match = {.size = sizeof match, .seed = 1, .seats = seats, .seat_count = 2};
  const muster_config config = {
      .size = sizeof config,
      .server = argv[1],
      .create = &match,
      .game = MUSTER_FRONTLINE_GAME,
      .rules_version = muster_frontline_rules_version(),
      .feed = strcmp(argv[2], "records") == 0 ? MUSTER_FEED_RECORDS : MUSTER_FEED_LOCKSTEP};

  Player player = {0};
  const char* const failure = play(&player, &config);
  if (failure) fprintf(stderr, "%s\n", failure);
  muster_frontline_close(player.game);
  muster_client_close(player.client);
  return failure ? 1 : 0;
}
