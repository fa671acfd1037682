/* Describes a board and a move in small numbers, for the network of ordering.h. A change here takes
 * new weights: `make move-order`. No answer depends on any of it. */
#pragma once
#include "lines.h"

typedef int16_t Feature;

/* The lines that a player can still make, by what they lack. */
typedef struct {
    Lines two, three, more;
} Prospects;

/* What the features of all the moves from one board share. */
typedef struct {
    const Board *board;
    Squares taken, next;
    Squares own_rows, other_rows; /* those that fall to each player if the board fills up in pairs */
    Squares unreachable;          /* open squares above one that is likely to end the game */
    int spare;                    /* the squares that a win must leave open, to be in time */
    Prospects own, other;
} Outlook;

SMALL Prospects prospects_of(const Grid *grid, Squares own, Squares blocked) {
    Lines along = in_each_direction(~own), lacks[4] = {0}; /* [n] -> lacks more than n */
    UNROLLED for (int i = 0; i < K; i++, along >>= grid->step) {
        UNROLLED for (int n = 3; n; n--) lacks[n] |= lacks[n - 1] & along;
        lacks[0] |= along;
    }
    Lines alive = lines_within(grid, ~blocked);
    return (Prospects){alive & lacks[1] & ~lacks[2], alive & lacks[2] & ~lacks[3], alive & lacks[3]};
}

/* How many of the lines do not stand in one column. */
SMALL int crossing(Lines lines) { return size(lines[1]) + size(lines[2]) + size(lines[3]); }

SMALL int crossing_both(const Lines *some, const Lines *others) {
    const Squares *a = (const Squares *)some, *b = (const Squares *)others; /* scalars are quicker */
    return size(a[1] & b[1]) + size(a[2] & b[2]) + size(a[3] & b[3]);
}

SMALL void look_at(const Grid *grid, const Board *board, int aim, Outlook *view) {
    view->spare = aim > 0 ? aim - 1 : -aim;
    view->board = board;
    view->taken = board->own | board->other;
    view->next = playable(grid, view->taken);
    view->own_rows = board->open % 2 ? grid->top_parity : grid->board & ~grid->top_parity;
    view->other_rows = grid->board & ~view->own_rows;
    Squares decisive = (board->own_threats & (view->own_rows | board->other_threats)) |
                       (board->other_threats & view->other_rows);
    view->unreachable = above_the_lowest(grid, decisive);
    view->own = prospects_of(grid, board->own, board->other | view->unreachable);
    view->other = prospects_of(grid, board->other, board->own | view->unreachable);
}

/* About how much sooner than it must a player would win, if it came to zugzwang under its threats. */
SMALL int time_in_hand(const Grid *grid, const Outlook *view, Squares threats) {
    int squares = size(above_the_lowest(grid, threats)) - view->spare;
    return !threats || squares < -3 ? -3 : squares > 3 ? 3 : squares;
}

SMALL void describe_board(const Grid *grid, const Outlook *view, int aim, Feature *f) {
    const Board *board = view->board;
    bool is_odd = board->open % 2, attacks = aim > 0;
    int spare = view->spare;
    *f++ = 1;
    *f++ = is_odd;
    *f++ = attacks;
    *f++ = is_odd && attacks;
    *f++ = (spare >= 2) + (spare >= 6) + (spare >= 12);
    *f++ = (board->open < 36 ? board->open : 36) / 4;
    *f++ = size(board->own_threats & ~view->unreachable & view->own_rows);
    *f++ = size(board->own_threats & ~view->unreachable & view->other_rows);
    *f++ = size(board->other_threats & ~view->unreachable & view->own_rows);
    *f++ = size(board->other_threats & ~view->unreachable & view->other_rows);
    *f++ = size(view->next & grid->top_parity);
    *f++ = size(view->next);
    *f++ = time_in_hand(grid, view, board->own_threats);
    *f++ = time_in_hand(grid, view, board->other_threats);
}

SMALL Feature *describe_lines_through(const Outlook *view, const Lines *through, Feature *f) {
    *f++ = crossing_both(&view->own.two, through);
    *f++ = crossing_both(&view->other.two, through);
    *f++ = crossing_both(&view->own.three, through);
    *f++ = crossing_both(&view->other.three, through);
    *f++ = crossing_both(&view->own.more, through);
    *f++ = crossing_both(&view->other.more, through);
    return f;
}

SMALL const Lines *lines_through(const Grid *grid, Squares square) {
    static const Lines NONE = {0};
    return square ? &grid->through[index_of(square)] : &NONE;
}

/* The quick features. `then` is the board after the move. */
SMALL void describe_move(const Grid *grid, const Outlook *view, Squares move, const Board *then, Feature *f) {
    const Board *board = view->board;
    Squares next = playable(grid, view->taken | move), threats = then->other_threats;
    Squares above = just_above(grid, move), two_above = just_above(grid, above);
    Squares made = threats & ~board->own_threats;
    Squares useful = made & ~view->unreachable & ~just_above(grid, board->other_threats);
    int square = index_of(move);
    /* The threats that it makes, and those that it comes close to. */
    *f++ = size(made & next);
    *f++ = size(made & just_above(grid, next));
    *f++ = size(useful & ~next & view->own_rows);
    *f++ = size(useful & ~next & view->other_rows);
    *f++ = time_in_hand(grid, view, threats & ~next);
    *f++ = size(made & (just_above(grid, threats) | just_below(grid, threats)));
    *f++ = size(above & board->own_threats & view->own_rows);
    *f++ = size(above & board->own_threats & view->other_rows);
    *f++ = size(two_above & board->own_threats);
    *f++ = size((MISERE ? above | move : two_above) & board->other_threats);
    *f++ = size(grid->column[square] & board->own_threats);
    *f++ = size(grid->column[square] & board->other_threats);
    /* Its place. */
    *f++ = size(move & view->own_rows);
    *f++ = grid->off_center[square];
    *f++ = grid->row[square];
    *f++ = !above;
    *f++ = size(safe_moves(grid, then));
    /* The lines that it adds to or blocks, and those that it opens to the other player. */
    *f++ = !!(view->own.three[UP] & grid->through[square][UP]);
    *f++ = !!(view->other.two[UP] & grid->through[square][UP]);
    f = describe_lines_through(view, &grid->through[square], f);
    describe_lines_through(view, lines_through(grid, above), f);
}

/* The threats that the player to move could make with one of these moves. */
SMALL Feature *describe_next_threats(const Grid *grid, const Outlook *view, const Board *board,
                                     Squares moves, Squares rows, Feature *f) {
    Squares lasting = 0, useless = board->own_threats | view->unreachable | just_above(grid, board->other_threats);
    int forcing = 0, winning = 0, most = 0;
    EACH(square, moves) {
        Board then = after(grid, board, only(square));
        Squares next = playable(grid, then.own | then.other), made = then.other_threats & ~useless;
        forcing += !!(then.other_threats & next);
        winning |= !safe_moves(grid, &then);
        lasting |= made & ~next;
        if (size(made) > most) most = size(made);
    }
    *f++ = time_in_hand(grid, view, lasting | board->own_threats);
    *f++ = forcing;
    *f++ = winning;
    *f++ = most;
    *f++ = size(lasting & rows);
    *f++ = size(lasting & ~rows);
    *f++ = !!(lasting & (just_above(grid, board->own_threats) | just_below(grid, board->own_threats)));
    return f;
}

/* One player's chances after the move. `board` has that player to move. */
SMALL Feature *describe_side(const Grid *grid, const Outlook *view, const Board *board, Squares move,
                             Squares rows, Feature *f) {
    Squares taken = board->own | board->other, next = playable(grid, taken);
    Squares blocked = board->other | view->unreachable, in_reach = board->own | ((rows | next) & ~blocked);
    Prospects prospects = prospects_of(grid, board->own, blocked);
    Lines on_its_rows = lines_within(grid, in_reach), with_the_move = lines_within(grid, in_reach | move);
    Squares threatening = squares_of(grid, prospects.two) & ~taken;
    Squares above = just_above(grid, move);
    *f++ = crossing_both(&with_the_move, lines_through(grid, move));
    *f++ = crossing_both(&on_its_rows, lines_through(grid, above));
    *f++ = crossing_both(&prospects.two, lines_through(grid, just_above(grid, above)));
    *f++ = crossing(on_its_rows) / 2;
    *f++ = crossing(on_its_rows & lines_within(grid, ~next));
    *f++ = crossing(on_its_rows & prospects.two);
    *f++ = crossing(prospects.two & lines_within(grid, board->own | next));
    *f++ = crossing(prospects.three | prospects.more) / 4;
    *f++ = size(threatening & next);
    *f++ = size(threatening & ~next & rows);
    *f++ = size(threatening & ~next & ~rows);
    return describe_next_threats(grid, view, board, threatening & safe_moves(grid, board), rows, f);
}

/* The rest, which look a move further. */
SMALL void describe_thoroughly(const Grid *grid, const Outlook *view, Squares move, const Board *then, Feature *f) {
    Board after_a_pass = {then->other, then->own, then->other_threats, then->own_threats, then->open};
    f = describe_side(grid, view, then, move, view->other_rows, f);
    f = describe_side(grid, view, &after_a_pass, move, view->own_rows, f);
    const Lines *blocking = lines_through(grid, then->other_threats & playable(grid, view->taken | move));
    *f++ = crossing_both(&view->other.two, blocking);
    *f++ = crossing_both(&view->other.three, blocking);
    *f++ = crossing_both(&view->own.two, blocking) + crossing_both(&view->own.three, blocking);
}
