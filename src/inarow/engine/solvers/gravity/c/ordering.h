/* Which move to try first. A small neural network rates each one by its features. It was fitted to
 * which move really settled a board in the fewest nodes. A wrong guess costs only time. */
#pragma once
#include "features.h"
#include "table.h"

/* The open squares from which each network saves more time than it takes. */
enum { QUICK_IF_HOPEFUL = 14, QUICK_IF_DOUBTFUL = 20, THOROUGH_IF_HOPEFUL = 25, THOROUGH_IF_DOUBTFUL = 28 };

typedef struct {
    Squares square;
    Board then;
    Key key; /* of that board */
    Known known; /* likewise */
    int promise;
} Move;

enum { TRIED = INT32_MIN, PUT_OFF }; /* as promises, below all others */

typedef int16_t Units __attribute__((vector_size(2 * QUICK_UNITS), aligned(2), may_alias));

SMALL void add_features(const Network *network, const Feature *features, int first, int end,
                        int vectors, Units *hidden) {
    _Pragma("GCC unroll 128") for (int i = first; i < end; i++)
        UNROLLED for (int v = 0; v < vectors; v++)
            hidden[v] += ((const Units *)network->weights[i])[v] * features[i];
}

SMALL void rate_by_network(const Search *search, const Board *board, int aim, Move *moves, int count, bool is_thorough) {
    const Grid *grid = &search->grid;
    const Network *network = is_thorough ? search->thorough : search->quick;
    int vectors = is_thorough ? ALL_UNITS / QUICK_UNITS : 1;
    Feature features[ALL_FEATURES];
    Units for_the_board[ALL_UNITS / QUICK_UNITS] = {0};
    Outlook view;
    look_at(grid, board, aim, &view);
    describe_board(grid, &view, aim, features);
    add_features(network, features, 0, BOARD_FEATURES, vectors, for_the_board);
    for (Move *move = moves; move < moves + count; move++) {
        describe_move(grid, &view, move->square, &move->then, features + BOARD_FEATURES);
        if (is_thorough) describe_thoroughly(grid, &view, move->square, &move->then, features + QUICK_FEATURES);
        Units hidden[ALL_UNITS / QUICK_UNITS];
        UNROLLED for (int v = 0; v < vectors; v++) hidden[v] = for_the_board[v];
        add_features(network, features, BOARD_FEATURES, is_thorough ? ALL_FEATURES : QUICK_FEATURES, vectors, hidden);
        const int16_t *units = (const int16_t *)hidden;
        int promise = 0;
        _Pragma("GCC unroll 1") for (int i = 0; i < vectors * QUICK_UNITS; i++)
            promise += (int16_t)(units[i] > 0 ? units[i] : 0) * network->output[i];
        move->promise = promise;
    }
}

/* Sets each move's promise. A board is doubtful if no move is expected to reach the aim: then all will
 * be tried, and their order hardly matters. */
SMALL void rate(const Search *search, const Board *board, int aim, bool is_hopeful, Move *moves, int count) {
    if (count == 1 || !uses(search, ORDER)) return;
    if (board->open >= (is_hopeful ? THOROUGH_IF_HOPEFUL : THOROUGH_IF_DOUBTFUL))
        rate_by_network(search, board, aim, moves, count, true);
    else if (board->open >= (is_hopeful ? QUICK_IF_HOPEFUL : QUICK_IF_DOUBTFUL))
        rate_by_network(search, board, aim, moves, count, false);
    else
        for (Move *move = moves; move < moves + count; move++)
            move->promise = 32 * size(move->then.other_threats) - search->grid.off_center[index_of(move->square)];
}

SMALL Move *most_promising(Move *moves, int count) {
    int64_t best = INT64_MIN; /* the promise, and below it the place, so that no branch is needed */
    for (int i = 0; i < count; i++) {
        int64_t ranked = (int64_t)moves[i].promise * 32 + i;
        best = ranked > best ? ranked : best;
    }
    return moves + (best & 31);
}
