/* Columns, lines and threats. The includer may fix K and MISERE, so that loops over a line unroll. */
#pragma once
#include "search.h"

#ifndef K
#define K (grid->k)
#define MISERE (grid->misere)
#endif

INLINE Squares playable(const Grid *grid, Squares taken) {
    return (taken << 1 | grid->floor) & ~taken & grid->board;
}

INLINE Squares just_below(const Grid *grid, Squares set) { return (set & ~grid->floor) >> 1; }
INLINE Squares just_above(const Grid *grid, Squares set) { return (set & ~grid->top) << 1; }

/* In each column, all that lies above its lowest square in the set. The subtraction borrows up to
 * that square, or else up to the top. */
INLINE Squares above_the_lowest(const Grid *grid, Squares set) {
    Squares stops = set | grid->top;
    return ~(stops ^ (stops - grid->floor)) & grid->board;
}

/* The lines that lie wholly in the set. */
INLINE Lines lines_within(const Grid *grid, Squares set) {
    Lines along = in_each_direction(set), lines = grid->all & along;
    UNROLLED for (int i = 1; i < K; i++) {
        along >>= grid->step;
        lines &= along;
    }
    return lines;
}

/* Every square of these lines. */
INLINE Squares squares_of(const Grid *grid, Lines lines) {
    Lines covered = lines;
    UNROLLED for (int i = 1; i < K; i++) covered = lines | covered << grid->step;
    return in_any_direction(covered);
}

/* The open squares that would complete a line of `own`. */
INLINE Squares threats_of(const Grid *grid, Squares own, Squares other) {
    Lines along = in_each_direction(own), whole = grid->all, all_but_one = {0};
    UNROLLED for (int i = 0; i < K; i++, along >>= grid->step) {
        all_but_one = (all_but_one & along) | whole;
        whole &= along;
    }
    return squares_of(grid, all_but_one) & ~own & ~other;
}

INLINE Squares mirrored(const Grid *grid, Squares set) {
    Squares image = 0;
    for (int col = 0; col < grid->cols; col++, set >>= grid->rows)
        image = image << grid->rows | (set & grid->column[0]);
    return image;
}

/* From the side of the player to move. */
typedef struct {
    Squares own, other, own_threats, other_threats;
    int open;      /* the number of open squares */
    int last_move; /* its square. It only steers. */
} Board;

INLINE Board board_of(const Grid *grid, Squares own, Squares other) {
    int open = size(grid->board & ~own & ~other);
    return (Board){own, other, threats_of(grid, own, other), threats_of(grid, other, own), open};
}

INLINE Board after(const Grid *grid, const Board *board, Squares move) {
    Squares marks = board->own | move, threats = threats_of(grid, marks, board->other);
    return (Board){board->other, marks, board->other_threats & ~move, threats, board->open - 1, index_of(move)};
}

/* The moves that do not lose at once. In normal play a threat must be blocked, and not played
 * under, if the mover has no win of its own. In misere, one's own threat must be left. */
INLINE Squares safe_moves(const Grid *grid, const Board *board) {
    Squares next = playable(grid, board->own | board->other);
    if (MISERE) return next & ~board->own_threats;
    Squares forced = next & board->other_threats;
    Squares moves = (forced ? forced : next) & ~just_below(grid, board->other_threats);
    return several(forced) ? 0 : moves;
}
