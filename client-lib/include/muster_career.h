/* Careers in the Muster client library: campaigns that a server keeps for their players. docs/careers.md
 * gives the rules. To play one, name it in muster_match.career.
 *
 * Texts and lists are as in muster_lobby.h. */
#ifndef MUSTER_CAREER_H
#define MUSTER_CAREER_H

/* NOLINTBEGIN(modernize-*): this is C. */

#include <muster_lobby.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum muster_fate {
  MUSTER_FATE_ONGOING = 0,
  MUSTER_FATE_VICTORY = 1,
  MUSTER_FATE_DEFEAT = 2
} muster_fate;

typedef struct muster_career_player {
  size_t size;
  const char* key; /* A fingerprint in hexadecimal. Empty for a place that its player has left. */
  const char* name;
  int32_t invited; /* Somebody else gave them the place, and they have not used it yet. */
} muster_career_player;

typedef struct muster_career {
  size_t size;
  const char* id;
  const char* name;
  const muster_career_player* const* players; /* By place. */
  size_t player_count;
  uint32_t places; /* The most players that it takes. */
  const char* campaign;
  const char* campaign_title;
  int32_t fate;             /* A muster_fate. */
  const char* next_mission; /* For people. Empty once it is over. */
  uint32_t missions_played;
  uint32_t revision;         /* Rises with each change and each result. */
  int64_t changed_at;        /* In seconds since 1970. */
  const char* room;          /* The one that has it now, or empty. */
  int32_t in_mission;        /* That room has launched, and the result is not stored yet. */
  const char* last_match_id; /* The decided match whose result it took last. */
  const void* details;       /* The game's own: the map, the hangar, the last debriefing. Empty in a list. */
  size_t details_size;
} muster_career;

/* In the MUSTER_EVENT_ANSWER to each request below that was not refused. */
typedef struct muster_career_answer {
  size_t size;
  const muster_career* const* careers; /* For muster_career_list(). */
  size_t career_count;
  const muster_career* career; /* As the request left it. Null for listing and leaving. */
  const char* invitation;      /* With it: a secret, with which a friend can take a place. */
  const void* file;            /* For muster_career_export(). */
  size_t file_size;
} muster_career_answer;

/* ---- Requests ----
 * They are made and answered as those of muster_lobby.h are, but need no room: a client with
 * MUSTER_ROLE_LOBBY may make them straight after opening. The answer comes when the change is on the
 * server's disk, and the room's new state follows it. `career` is an id, or the name of one of your careers.
 */

/* Yours, the last changed first; then those to which you are invited. */
muster_status muster_career_list(muster_client* client, uint32_t* request);

typedef struct muster_new_career {
  size_t size;
  const char* campaign; /* Null for the game's usual one; likewise the name and the battle set. */
  const char* name;
  const char* battle_set;
  uint64_t seed; /* 0 draws one. */
} muster_new_career;

muster_status muster_career_begin(muster_client* client, const muster_new_career* wish, uint32_t* request);
muster_status muster_career_show(muster_client* client, const char* career, uint32_t* request);
/* Between missions. The command is in the game's own encoding. */
muster_status muster_career_change(muster_client* client, const char* career, const void* command,
                                   size_t size, uint32_t* request);

/* Takes a place, unless you have one. */
muster_status muster_career_accept(muster_client* client, const char* invitation, uint32_t* request);
/* Gives a place to a fingerprint, such as a muster_member.key. */
muster_status muster_career_enlist(muster_client* client, const char* career, const char* key,
                                   uint32_t* request);
/* For its first player: frees another's place, and renews the invitation. */
muster_status muster_career_dismiss(muster_client* client, const char* career, const char* key,
                                    uint32_t* request);
/* The career is gone when its last player has left it. */
muster_status muster_career_leave(muster_client* client, const char* career, uint32_t* request);

muster_status muster_career_export(muster_client* client, const char* career, uint32_t* request);
/* Makes a new career from a file of up to 60 KiB. */
muster_status muster_career_import(muster_client* client, const void* file, size_t size, uint32_t* request);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*) */

#endif
