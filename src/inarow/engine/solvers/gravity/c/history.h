/* The history heuristic: a move that lately reached beta in a like setting is tried sooner. It is
 * often good again. And a player who keeps to the same answers meets the same boards again, which
 * the table then knows. */
#pragma once
#include "lines.h"

/* A setting is a player and a square, together with one of these. */
enum { ALONE, LAST_MOVE, MARKS_AROUND, HEIGHTS_AROUND, SETTINGS };

/* A merit is a running mean: each result moves it by 1 / 2^inertia of the way to its own worth. These
 * were found by trial, on node counts. */
static const int MERIT_WEIGHT[SETTINGS] = {6, 10, 10, 8}, INERTIA[SETTINGS] = {4, 2, 2, 2};
enum { SUCCEEDED = 357, NOT_TRIED = 0, FAILED = -535 };

/* Where a move's merits are. Two settings that share a place cost only time. */
typedef struct {
    uint16_t of[SETTINGS];
} Places;

INLINE Places places_of(const Grid *grid, const Board *board, int square) {
    Squares around = grid->around[square], next = playable(grid, board->own | board->other);
    uint64_t settings[SETTINGS] = {
        [LAST_MOVE] = board->last_move + 1,
        [MARKS_AROUND] = (board->own & around) * 3 + (board->other & around) * 0x1234567891 + 1,
        [HEIGHTS_AROUND] = next & grid->columns_around[square],
    };
    Places places;
    UNROLLED for (int i = 0; i < SETTINGS; i++) {
        uint16_t hash = settings[i] * (0x9E3779B97F4A7C15 * (2 * i + 1)) >> 48;
        places.of[i] = hash ^ (2 * square + (board->open & 1));
    }
    return places;
}

INLINE int merit_of(const History *history, Places places) {
    int merit = 0;
    UNROLLED for (int i = 0; i < SETTINGS; i++) merit += MERIT_WEIGHT[i] * history->merits[places.of[i]];
    return merit;
}

/* The results are mostly from late boards, and say less of an early one. */
INLINE int trust_in_history(const Board *board) {
    enum { FULL_TRUST = 28, OPEN_FOR_NO_TRUST = 52 };
    int trust = OPEN_FOR_NO_TRUST - board->open;
    return trust < 0 ? 0 : trust < FULL_TRUST ? trust : FULL_TRUST;
}

INLINE void note_result(History *history, Places places, int worth) {
    UNROLLED for (int i = 0; i < SETTINGS; i++) {
        int16_t *merit = history->merits + places.of[i];
        *merit += (worth - *merit) >> INERTIA[i];
    }
}
