/* Boxwright's rules, for C and for any host of WebAssembly.
 *
 * Text is UTF-8, with a length and no terminator. A handle may be null: the call then does nothing, and gives 0.
 * A handle belongs to the thread that made it. A game may outlive its project.
 *
 * A later release may add functions, and values to any enum, so pass over a value that you do not know. It changes no
 * struct, no value and no function that is here.
 */
#ifndef BOXWRIGHT_H
#define BOXWRIGHT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_project bw_project;
typedef struct bw_game bw_game;

enum bw_button { BW_LEFT = 1, BW_RIGHT = 2, BW_UP = 4, BW_DOWN = 8, BW_JUMP = 16, BW_FIRE = 32, BW_DASH = 64 };
enum bw_outcome { BW_RUNNING, BW_WON, BW_DIED, BW_FELL, BW_CRUSHED };

/* Memory */

/* A call that "replies" leaves its bytes here, until this thread's next such call. They are not aligned. */
const uint8_t *bw_reply(void);
size_t bw_reply_length(void);

/* Room for arguments, for a host that cannot otherwise reach this memory. Free it with the same length. */
uint8_t *bw_alloc(size_t length);
void bw_free(uint8_t *start, size_t length);

/* A project */

/* `pack` is the project.pack of `boxwright export --for js`, and is not kept. On failure gives null, and replies with
 * why. */
bw_project *bw_project_load(const uint8_t *pack, size_t length);
void bw_project_free(bw_project *project);
size_t bw_project_level_count(const bw_project *project);
/* Replies with the level's path inside levels/, without its extension. */
void bw_project_level_name(const bw_project *project, size_t place);
/* Replies with the name in the level's file, which may be empty. */
void bw_project_level_title(const bw_project *project, size_t place);
size_t bw_project_sprite_count(const bw_project *project);
/* Replies with the sprite's name. Its sheet is sprites/NAME.png in the export. */
void bw_project_sprite_name(const bw_project *project, size_t place);

/* The bare game */

/* At the start of the level with this name. On failure gives null, and replies with why. */
bw_game *bw_game_new(const bw_project *project, const char *name, size_t length);
/* Once it has been won by an exit that leads on, gives a new game on the other side. Otherwise gives null. */
bw_game *bw_game_beyond(const bw_game *game);
void bw_game_free(bw_game *game);
/* Plays 1/60 s with these bw_buttons held, and gives the bw_outcome. After the end it does nothing. */
uint32_t bw_game_tick(bw_game *game, uint32_t buttons);
/* Begins again at the last checkpoint, or else where this game came into its level. */
void bw_game_restart(bw_game *game);
uint32_t bw_game_outcome(const bw_game *game);
uint32_t bw_game_ticks(const bw_game *game);
/* Its level's place in the project. */
size_t bw_game_level(const bw_game *game);
/* The top-left corner of the player's frame, in pixels, with y down. */
int32_t bw_game_x(const bw_game *game);
int32_t bw_game_y(const bw_game *game);
/* The frame of its sheet that the player shows. */
uint32_t bw_game_frame(const bw_game *game);
uint32_t bw_game_health(const bw_game *game);
/* How many pickups have been collected, and how many viruses destroyed. */
uint32_t bw_game_pickups(const bw_game *game);
uint32_t bw_game_destroyed(const bw_game *game);

/* What to draw. The numbers in these replies are little-endian. */

typedef struct bw_rect {
    int32_t x, y, w, h;
} bw_rect;

enum bw_sort { BW_SCENERY, BW_ZONE, BW_PLATFORM, BW_GOAL, BW_PICKUP, BW_VIRUS, BW_PLAYER, BW_CELL, BW_SHOT };
enum bw_platform_kind { BW_ONE_WAY, BW_SOLID };
enum bw_zone_kind { BW_LADDER, BW_WATER, BW_HAZARD, BW_CHECKPOINT, BW_EXIT, BW_CUSTOM };
enum bw_slope { BW_NO_SLOPE, BW_BOTTOM_RIGHT, BW_BOTTOM_LEFT, BW_TOP_RIGHT, BW_TOP_LEFT };
/* The diagonal comes first. */
enum bw_flip { BW_FLIP_X = 1, BW_FLIP_Y = 2, BW_FLIP_DIAGONAL = 4 };

typedef struct bw_piece {
    int32_t sort;
    /* Its place in its list in the level's file. For a cell, its layer's. */
    int32_t index;
    /* Of a platform or a zone. */
    int32_t kind;
    int32_t slope;
    /* In the level, with any parallax. */
    bw_rect rect;
    /* The sprite's place in the project, or -1. A platform, a zone or the goal is filled with it. */
    int32_t sprite;
    int32_t frame;
    int32_t flips;
    /* The frame's corner in the sprite's sheet, or -1 if it has no art. */
    int32_t source_x, source_y;
} bw_piece;

/* Replies with the bw_rect of the level that its own camera shows. */
void bw_game_view(const bw_game *game);
/* Replies with a bw_piece for all that may be seen in this part of the level, from the back. */
void bw_game_pieces(const bw_game *game, int32_t x, int32_t y, int32_t w, int32_t h);

#ifdef __cplusplus
}
#endif

#endif
