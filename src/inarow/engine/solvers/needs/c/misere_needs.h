/* A board in misere. A square is poison to a player if it would complete a line of theirs, and a
 * player who has only poison left loses. So the game is a contest for safe squares:
 *
 *      contested   safe for both players
 *      reserve     safe for one, and poison to the other, who can never take it
 *      dead        contested, and in no need: taking it changes nothing but the turn */
#pragma once
#include "needs.h"

typedef struct {
    View view; /* its needs have two squares or more, and none that is their owner's poison */
    Squares contested, own_reserve, other_reserve;
} Contest;

/* The lines that have one of these squares. */
INLINE Lines touching(const Grid *grid, Squares squares) {
    Lines found = in_each_direction(squares);
    for (int i = 1; i < grid->k; i++) found = in_each_direction(squares) | found >> grid->step;
    return found;
}

/* The players have so many moves left, and a larger need does not count. */
INLINE Contest contest_of(const Grid *grid, Squares own, Squares other, int own_moves, int other_moves) {
    Contest contest = {view_of(grid, own, other)};
    View *view = &contest.view;
    Squares own_poison = wins_in(grid, view, view->own_needs);
    Squares other_poison = wins_in(grid, view, view->other_needs);
    view->own_needs = within(view, view->own_needs, own_moves) & ~touching(grid, own_poison);
    view->other_needs = within(view, view->other_needs, other_moves) & ~touching(grid, other_poison);
    contest.contested = view->open & ~own_poison & ~other_poison;
    contest.own_reserve = other_poison & ~own_poison;
    contest.other_reserve = own_poison & ~other_poison;
    return contest;
}

/* The squares that lie in all of the needs through this one. */
INLINE Squares in_all_through(const Grid *grid, Lines needs, int square) {
    Squares common = EVERYWHERE;
    needs &= grid->through[square];
    UNROLLED for (int direction = 0; direction < DIRECTIONS; direction++) {
        Squares starts = needs[direction], shape = grid->shape[direction];
        Squares first = shape << index_of(starts | only(63)), last = shape << index_of(highest(starts | 1));
        common &= (first & last) | -(Squares)!starts; /* a branch here is hard to predict */
    }
    return common;
}

/* The moves that are no better than this one. Such a move shrinks every need of the mover's that
 * this one does. And it frees the other player of every need that this one does, or of a poison. */
INLINE Squares dominated_by(const Grid *grid, const Contest *contest, Squares move) {
    const View *view = &contest->view;
    Squares frees_as_much = contest->own_reserve;
    if (move & contest->contested) frees_as_much |= in_all_through(grid, view->other_needs, index_of(move));
    return frees_as_much & in_all_through(grid, view->own_needs, index_of(move));
}
