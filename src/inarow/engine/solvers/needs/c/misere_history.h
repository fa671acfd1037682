/* The history heuristic: a square that has lately got a player its way is tried sooner. A player who
 * keeps to the same squares also meets the same boards again, which the table then knows. Threads
 * share the history, and a result that gets lost between them costs only time. */
#pragma once
#include "ordering.h"

/* A merit is a running mean: each result moves it by 1 / 2^INERTIA of the way to its own worth. These
 * were found by trial, on node counts. */
enum { SUCCEEDED = 11200, NOT_TRIED = 0, FAILED = -16000, INERTIA = 7, MERIT_FOR_A_PRIORITY = 16 };
enum { LEAST_OPEN_FOR_HISTORY = 12 };

INLINE bool uses_history(const Search *search, const View *view, Squares moves) {
    return several(moves) && size(view->open) >= LEAST_OPEN_FOR_HISTORY && USES(search, HISTORY);
}

INLINE void add_merits(History *history, int open, Squares moves, Priorities *priorities) {
    EACH(square, moves) {
        int merit = 2 * LOAD(history->by_player[open % 2][square]) + LOAD(history->by_open[open][square]);
        priorities->of[square] += merit / MERIT_FOR_A_PRIORITY;
    }
}

INLINE void note_result(int16_t *merit, int worth) {
    int before = LOAD(*merit);
    STORE(*merit, before + ((worth - before) >> INERTIA));
}

INLINE void note_success(History *history, int open, Squares moves, Squares failed, Squares good) {
    EACH(square, moves) {
        int worth = only(square) == good ? SUCCEEDED : failed & only(square) ? FAILED : NOT_TRIED;
        note_result(&history->by_player[open % 2][square], worth);
        note_result(&history->by_open[open][square], worth);
    }
}
