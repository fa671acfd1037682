/* The proof search for misere: can the attacker leave the defender no safe square, within `left`
 * moves of the defender's? The attacker must stay safe itself for that long. */
#pragma once
#include "misere_history.h"
#include "misere_pairing.h"
#include "moves.h"

/* The square in the fewest needs goes first, so these are below zero, and wrap around. Each is the
 * defender's, and then the attacker's. Found by trial, on node counts. */
static const NeedWeights MISERE_WEIGHTS[2] = {
    {{-1120, -480, -225, -100, -50}, {-500, -220, -140, -70, -35}},
    {{-400, -200, -100, -50, -25}, {-400, -200, -100, -50, -25}},
};
static const int PRICE_OF_THE_RESERVE[2] = {1400, 1000};

enum { LEAST_OPEN_TO_SHARE = 16 }; /* later boards take too little time to share among threads */

STATIC Answer search_misere(Search *search, Squares own, Squares other, bool attacks, int left,
                            bool may_pair);

/* The mover takes a dead square, and so does the other player, until none is left. */
INLINE Answer fill_dead_squares(Search *search, const View *view, bool attacks, int left, Squares dead) {
    Squares own = view->own, other = view->other;
    EACH(square, dead) {
        Squares moved = own | only(square);
        if (!attacks) left--;
        attacks = !attacks;
        own = other;
        other = moved;
    }
    return search_misere(search, own, other, attacks, left, false);
}

INLINE Squares live_in(const Grid *grid, const View *view) {
    return open_in(grid, view, view->own_needs | view->other_needs);
}

/* Of the squares that are in no need, only the numbers matter. */
INLINE Key key_of_contest(const Grid *grid, const Contest *contest, bool attacks) {
    Squares live = live_in(grid, &contest->view);
    uint64_t counts = size(contest->own_reserve & ~live) << 16 | size(contest->other_reserve & ~live) << 8 |
                      size(contest->contested & ~live) << 1 | attacks;
    uint64_t words[2 * DIRECTIONS + 3] = {counts, live & (contest->contested | contest->own_reserve),
                                          live & (contest->contested | contest->other_reserve)};
    UNROLLED for (int i = 0; i < DIRECTIONS; i++) {
        words[3 + 2 * i] = contest->view.own_needs[i];
        words[4 + 2 * i] = contest->view.other_needs[i];
    }
    return key_of(grid, words, 2 * DIRECTIONS + 3);
}

/* Turns the board so that all of its symmetric twins look the same, and share their entries. The open
 * squares decide first, so that boards which differ only in dead marks are turned alike. */
INLINE Contest turned_contest(const Search *search, Squares own, Squares other, int left, bool attacks) {
    const Grid *grid = &search->grid;
    Squares open = grid->board & ~own & ~other;
    Images opens = {0}, owns = {0};
    EACH(square, open) opens |= grid->images[square];
    EACH(square, own) owns |= grid->images[square];
    for (int i = 0; i < grid->symmetry_count && USES(search, SYMMETRY); i++) {
        bool is_less = (opens[i] < open) | (opens[i] == open & owns[i] < own);
        open = is_less ? opens[i] : open;
        own = is_less ? owns[i] : own;
    }
    return contest_of(grid, own, grid->board & ~open & ~own, left, left - !attacks);
}

INLINE Answer try_safe_moves(Search *search, const Contest *contest, bool attacks, int left,
                             Squares squares) {
    const View *view = &contest->view;
    Moves moves;
    begin_moves(&search->grid, view, &MISERE_WEIGHTS[attacks], squares, &moves);
    if (several(squares))
        EACH(square, contest->own_reserve) moves.priorities.of[square] -= PRICE_OF_THE_RESERVE[attacks];
    bool is_late = several(squares) && size(view->open) < LEAST_OPEN_TO_SHARE;
    bool has_history = uses_history(search, view, squares);
    if (has_history) add_merits(search->history, size(view->open), squares, &moves.priorities);
    for (Squares failed = 0; moves.untried;) {
        Squares move =
            is_late ? best_of(&moves.priorities, moves.untried) : next_move(search, view, left, &moves);
        moves.untried &= ~twins_of(search, view->own, view->other, move);
        Answer answer = search_misere(search, view->other, view->own | move, !attacks, left - !attacks, true);
        end_move(&moves);
        if (answer == UNKNOWN) {
            note_untried(search, view, &moves, move);
            return UNKNOWN;
        }
        if (answer == (attacks ? YES : NO)) {
            if (has_history) note_success(search->history, size(view->open), squares, failed, move);
            search->move = move;
            return answer;
        }
        failed |= move;
        if (USES(search, DOMINANCE)) moves.untried &= ~dominated_by(&search->grid, contest, move);
    }
    return attacks ? NO : YES;
}

/* How much the mover may give up, and still get its way by a pairing. */
INLINE int slack_of(const Search *search, const Contest *contest, bool attacks, int left) {
    int outlasting = USES(search, COUNTING) ? slack_to_outlast(contest) : NO_SLACK;
    int other_way = attacks ? slack_to_starve(contest, left) : slack_to_last(contest, left);
    bool outlasting_is_less = outlasting < other_way; /* the attacker needs both, and the defender either */
    return attacks == outlasting_is_less ? outlasting : other_way;
}

/* `own` is to move, and `attacks` if it is the attacker. Only a move of the other player's can bring
 * the mover a pairing, and not one on a dead square: `may_pair` says whether to look for one. */
STATIC Answer search_misere(Search *search, Squares own, Squares other, bool attacks, int left,
                            bool may_pair) {
    const Grid *grid = &search->grid;
    if (left <= 0) {
        search->move = 0;
        return NO;
    }
    if (must_stop(search)) return UNKNOWN;
    bool is_root = (grid->board & ~own & ~other) == search->root_open;
    /* Only the key is of the turned board. The history goes by the squares as they are. */
    Contest turned = turned_contest(search, own, other, left, attacks);
    Answer for_the_mover = attacks ? YES : NO;
    if (!(turned.contested | turned.own_reserve)) return attacks ? NO : YES;
    Key key = key_of_contest(grid, &turned, attacks);
    prefetch(search, key);
    Contest contest = contest_of(grid, own, other, left, left - !attacks);
    Squares moves = contest.contested | contest.own_reserve;
    Squares dead = USES(search, DOMINANCE) ? contest.contested & ~live_in(grid, &contest.view) : 0;
    if (may_pair && USES(search, PAIRING)) {
        Squares paired = move_by_pairing(grid, &contest, slack_of(search, &contest, attacks, left));
        if (paired) {
            search->move = paired;
            return for_the_mover;
        }
    }
    if (dead && !is_root) return fill_dead_squares(search, &contest.view, attacks, left, dead);

    Known known = probe(search, key);
    Answer recalled = known.wins_within <= left ? YES : known.fails_within >= left ? NO : UNKNOWN;
    if (recalled != UNKNOWN && !(is_root && recalled == for_the_mover)) return recalled;
    int64_t before = search->nodes;
    Answer answer = try_safe_moves(search, &contest, attacks, left, dead ? lowest(dead) : moves);
    store(search, key, known, answer, left, search->nodes - before);
    return answer;
}

STATIC Answer prove_misere(Search *search, Question asked) {
    int plies = asked.plies < size(search->root_open) ? asked.plies : size(search->root_open);
    search->zone = EVERYWHERE; /* one more mark anywhere can change who runs out of squares */
    search->untried_count = 0;
    if (asked.attacker_moves)
        return search_misere(search, asked.attacker, asked.defender, true, plies / 2, true);
    return search_misere(search, asked.defender, asked.attacker, false, (plies + 1) / 2, true);
}
