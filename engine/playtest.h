/* A play-test: the levels in order, with checkpoints, exits, a camera and a record of each attempt.
 *
 * These are the calls that the web page makes. They are no part of the public interface, and may change in any release.
 */
#ifndef BOXWRIGHT_PLAYTEST_H
#define BOXWRIGHT_PLAYTEST_H

#include "boxwright.h"

typedef struct bw_playtest bw_playtest;

/* Waits in the first level for a button, and may outlive its project.
 * On failure gives null, and replies with why. */
bw_playtest *bw_playtest_new(const bw_project *project);
void bw_playtest_free(bw_playtest *playtest);
/* Waits at the start of the level at this place in the project. */
void bw_playtest_open(bw_playtest *playtest, size_t place);
void bw_playtest_restart(bw_playtest *playtest);
size_t bw_playtest_level(const bw_playtest *playtest);
uint32_t bw_playtest_outcome(const bw_playtest *playtest);
/* How much of this level is seen at once, in its pixels. */
int32_t bw_playtest_view_width(const bw_playtest *playtest);
int32_t bw_playtest_view_height(const bw_playtest *playtest);
/* The bw_buttons that this level's player has a use for. */
uint32_t bw_playtest_buttons_used(const bw_playtest *playtest);
/* `keys` has a line for each bw_button, saying what to press; or none, if the buttons are labelled on the screen.
 * The lines of `remarks` are shown as a level begins. */
void bw_playtest_set_legend(bw_playtest *playtest, const char *keys, size_t keys_length, const char *remarks,
                            size_t remarks_length);
void bw_playtest_set_paused(bw_playtest *playtest, uint32_t is_paused);
void bw_playtest_show_boxes(bw_playtest *playtest, uint32_t shows);
/* Call at each change of the buttons. A tap between two ticks still counts. */
void bw_playtest_hold(bw_playtest *playtest, uint32_t buttons);

/* Plays the ticks that fall in the next `seconds`. Replies with a word for each thing that happened, parted by spaces:
 * jump landing dash spring swing strike stomp break graze pickup checkpoint hurt death, then won died fell crushed. */
void bw_playtest_advance(bw_playtest *playtest, double seconds);

/* Replies with the shapes for a screen of `width` by `height` units, each of `density` pixels, from back to front.
 *
 * They are little-endian 32-bit words. A shape is its bw_shape, a colour as 0xRRGGBBAA, and then what is listed here.
 * A point is the floats x and y. An area is two points: its top-left and bottom-right corners.
 */
enum bw_shape {
    BW_FILL,     /* an area */
    BW_LINE,     /* two points, and a float for its width */
    BW_TRIANGLE, /* three points */
    BW_QUADS,    /* an image's number, and a count. For each: an area of the image, which runs backward where it is
                    mirrored; an area of the screen; and 1 if the image's rows go down the screen, else 0. The colour
                    multiplies the image's. */
    BW_TEXT      /* an area, a float for the em of a fixed-width font, a length, and the text, padded to a word */
};
void bw_playtest_draw(bw_playtest *playtest, float width, float height, float density);
/* Replies with an image of the last shapes: a word each for its width and height, then RGBA rows from the top.
 * A number always means the same image. */
void bw_playtest_image(const bw_playtest *playtest, uint32_t number);

/* Marks this moment of the attempt, or its last tick if it has ended. */
void bw_playtest_note(bw_playtest *playtest, const char *text, size_t length);
/* Offers the attempt as far as it has got. One that ends, is left or gets a note is offered by itself. */
void bw_playtest_keep_attempt(bw_playtest *playtest);
/* Gives the number of the next attempt on offer, and replies with its text as a replay; or gives -1.
 * It takes the place of any earlier text with that number. */
int32_t bw_playtest_take_attempt(bw_playtest *playtest);

#endif
