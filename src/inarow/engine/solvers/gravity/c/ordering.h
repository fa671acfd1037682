/* Which move to try first. A small neural network rates each one by its features. It was fitted to
 * which move really settled a board in the fewest nodes. The history adds what this search has found
 * so far. A wrong guess costs only time. */
#pragma once
#include "features.h"
#include "history.h"
#include "table.h"

/* The open squares from which each network saves more time than it takes. */
enum { QUICK_AT_A_CUT_NODE = 16, THOROUGH_AT_A_CUT_NODE = 25 };
enum { QUICK_AT_AN_ALL_NODE = 22, THOROUGH_AT_AN_ALL_NODE = 28 };
enum { LEAST_OPEN_FOR_HISTORY = 8 };
enum { FOR_A_THREAT = 96000, OFF_CENTER = -3000 }; /* priorities, where no network gives any */

typedef struct {
    Squares square;
    Board child;
    Key key;     /* the child's */
    Known known; /* the child's */
    Places places;
    int priority;
} Move;

enum { TRIED = INT32_MIN, PUT_OFF }; /* as priorities, below all others */

typedef int16_t Units __attribute__((vector_size(2 * QUICK_UNITS), aligned(2), may_alias));

INLINE void add_features(const Network *network, const Feature *features, int first, int end,
                         int vectors, Units *hidden) {
    _Pragma("GCC unroll 128") for (int i = first; i < end; i++)
        UNROLLED for (int v = 0; v < vectors; v++)
            hidden[v] += ((const Units *)network->weights[i])[v] * features[i];
}

INLINE void rate_by_network(const Search *search, const Board *board, int beta, Move *moves, int count,
                            bool is_thorough) {
    const Grid *grid = &search->grid;
    const Network *network = is_thorough ? search->thorough : search->quick;
    int vectors = is_thorough ? ALL_UNITS / QUICK_UNITS : 1;
    int feature_count = is_thorough ? ALL_FEATURES : QUICK_FEATURES;
    Features features;
    Units for_the_board[ALL_UNITS / QUICK_UNITS] = {0};
    View view;
    make_view(grid, board, beta, &view);
    describe_board(grid, &view, beta, &features.board);
    add_features(network, features.all, 0, BOARD_FEATURES, vectors, for_the_board);
    for (Move *move = moves; move < moves + count; move++) {
        describe_move(grid, &view, move->square, &move->child, &features.move);
        if (is_thorough) describe_lookahead(grid, &view, move->square, &move->child, &features.lookahead);
        Units hidden[ALL_UNITS / QUICK_UNITS];
        UNROLLED for (int v = 0; v < vectors; v++) hidden[v] = for_the_board[v];
        add_features(network, features.all, BOARD_FEATURES, feature_count, vectors, hidden);
        const int16_t *units = (const int16_t *)hidden;
        int priority = 0;
        _Pragma("GCC unroll 1") for (int i = 0; i < vectors * QUICK_UNITS; i++)
            priority += (int16_t)(units[i] > 0 ? units[i] : 0) * network->output[i];
        move->priority = priority;
    }
}

INLINE bool uses_history(const Search *search, const Board *board, int count) {
    return count > 1 && board->open >= LEAST_OPEN_FOR_HISTORY && USES(search, ORDER | HISTORY);
}

/* Sets each move's priority. At a cut node, a move is expected to reach beta. At an all node none is:
 * then all will be tried, and their order hardly matters. */
INLINE void order_moves(const Search *search, const Board *board, int beta, bool is_cut_node,
                        Move *moves, int count) {
    if (count == 1 || !USES(search, ORDER)) return;
    if (board->open >= (is_cut_node ? THOROUGH_AT_A_CUT_NODE : THOROUGH_AT_AN_ALL_NODE))
        rate_by_network(search, board, beta, moves, count, true);
    else if (board->open >= (is_cut_node ? QUICK_AT_A_CUT_NODE : QUICK_AT_AN_ALL_NODE))
        rate_by_network(search, board, beta, moves, count, false);
    else
        for (Move *move = moves; move < moves + count; move++) {
            int off_center = search->grid.off_center[index_of(move->square)];
            move->priority = FOR_A_THREAT * size(move->child.other_threats) + OFF_CENTER * off_center;
        }
    if (uses_history(search, board, count))
        for (Move *move = moves; move < moves + count; move++) {
            move->places = places_of(&search->grid, board, index_of(move->square));
            move->priority += merit_of(search->history, move->places) * trust_in_history(board);
        }
}

/* One of the moves has reached beta, after those that are TRIED. */
INLINE void note_success(Search *search, const Board *board, const Move *moves, int count, const Move *good) {
    if (uses_history(search, board, count))
        for (const Move *move = moves; move < moves + count; move++) {
            int worth = move == good ? SUCCEEDED : move->priority == TRIED ? FAILED : NOT_TRIED;
            note_result(search->history, move->places, worth);
        }
}

INLINE Move *best_of(Move *moves, int count) {
    int64_t best = INT64_MIN; /* the priority, and below it the place, so that no branch is needed */
    for (int i = 0; i < count; i++) {
        int64_t ranked = (int64_t)moves[i].priority * 32 + i;
        best = ranked > best ? ranked : best;
    }
    return moves + (best & 31);
}
