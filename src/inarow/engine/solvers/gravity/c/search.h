/* What the gravity search's C files share. docs/searches.md explains the words and the pruning.
 *
 * Here squares go up each column in turn, so that "one higher" is a shift by one:
 *
 *      2 5 8 11
 *      1 4 7 10
 *      0 3 6  9      the floor
 *
 * A score is for the player to move: 0 for a draw, else 1 + the squares left open at the end, and
 * negative for a loss. */
#pragma once
#include "../../common.h"

enum { MOST_COLUMNS = 26 };

typedef struct {
    int rows, cols, k;
    bool misere;
    Squares board, floor, top;
    Squares top_parity; /* the top row, and every second row below it */
    Lines all, step;    /* every line, and the shift from one of its squares to the next */
    Lines through[64];  /* [square] -> the lines through it */
    Squares column[64]; /* [square] -> its whole column */
    Squares line[DIRECTIONS][64];    /* [direction][first square] -> the line's squares */
    Squares support[DIRECTIONS][64]; /* those and all below them: what it takes to complete it */
    Squares around[64], columns_around[64]; /* [square] -> its neighbors, and their whole columns */
    int8_t row[64], off_center[64];
} Grid;

enum { UP = 0 }; /* the direction of the lines that stand in one column */

/* A neural network with one hidden layer, which rates a move by its features. See ordering.h. */
enum { BOARD_FEATURES = 14, QUICK_FEATURES = 45, ALL_FEATURES = 84, QUICK_UNITS = 16, ALL_UNITS = 64 };
typedef struct {
    int16_t weights[ALL_FEATURES][ALL_UNITS], output[ALL_UNITS];
} Network;

typedef struct {
    uint64_t check, facts;
} Entry;

typedef struct {
    Entry *entries;
    uint64_t count; /* a power of two */
} Table;

/* One thread's record of which moves did well. See history.h. */
typedef struct {
    int16_t merits[1 << 16];
} History;

/* The kinds of pruning. */
enum { FOLLOWING = 1, TOO_LATE = 2, PEEK = 4, ORDER = 8, MIRROR = 16, TABLE = 32, DEAD_MARKS = 64 };
enum { HISTORY = 128 }; /* a part of ORDER */

/* One thread's work on one question. */
typedef struct {
    Grid grid;
    const Network *quick, *thorough;
    uint64_t salt; /* keeps the keys of different games apart */
    int pruning_off;
    Table shared, own;
    History *history;
    uint64_t *busy; /* [BUSY_SLOTS], if other threads may work on the same question */
    const uint8_t *stop;
    int64_t nodes, budget;
    bool is_stopped; /* then the last score means nothing */
    Squares move; /* if the mover reached beta, a move that does; none if any does */
    uint8_t untried[MOST_COLUMNS]; /* if it stopped: the moves that are left, the likeliest first */
    int untried_count;
} Search;

/* A bound on the score of the player with the marks `own`, who is to move in an unfinished game. If
 * the bound is beta or more, the score is at least the bound. If it is less, the score is at most. */
typedef int Prover(Search *, Squares own, Squares other, int beta);
Prover gravity_four_with_avx2, gravity_with_avx2, gravity_anywhere;

void lay_out_grid(Grid *grid, int rows, int cols, int k, bool misere);
