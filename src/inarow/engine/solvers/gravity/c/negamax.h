/* The search: negamax with a null window. The includer defines TARGET, and names it as PROVER. */
#include "following.h"
#include "ordering.h"

enum { LEAST_OPEN_TO_SHARE = 22 }; /* later boards take too little time to share among threads */

STATIC int negamax(Search *search, const Board *board, const Key *key, Known known, int beta,
                   bool is_cut_node);

/* The score of a win that takes so many plies, or of a draw if the board fills up first. */
INLINE int win_in(const Board *board,
                  int plies) { return plies <= board->open ? board->open + 1 - plies : 0; }

/* The mover's soonest win, if the game does not end with this move. Its soonest loss after a safe
 * move is one ply later. */
INLINE int soonest_win(const Grid *grid) { return MISERE ? 2 : 3; }

/* Gives a bound that the move is sure of, if that is beta or more. */
INLINE int static_bound(const Search *search, const Board *board, const Board *child, int beta) {
    const Grid *grid = &search->grid;
    if (!safe_moves(grid, child)) return win_in(board, soonest_win(grid));
    return USES(search, FOLLOWING) ? -bound_by_following(search, child, 1 - beta) : -NO_BOUND;
}

/* Notes the move that gives this bound. */
INLINE int with_move(Search *search, Squares move, int bound) {
    search->move = move;
    return bound;
}

INLINE void fetch_entry(const Search *search, Move *move) {
    move->key = key_of(search, &move->child);
    __builtin_prefetch(move->key.bucket);
}

INLINE void note_untried(Search *search, Move *moves, int count) {
    search->untried_count = 0;
    for (Move *move = best_of(moves, count); move->priority != TRIED; move = best_of(moves, count)) {
        search->untried[search->untried_count++] = index_of(move->square);
        move->priority = TRIED;
    }
}

/* Tries the moves until one reaches beta. Threads on the same question share them out: see `claim`. */
INLINE int try_moves(Search *search, const Board *board, int beta, bool is_cut_node, Move *moves, int count) {
    bool is_shared = search->busy && board->open >= LEAST_OPEN_TO_SHARE;
    int best = -NO_BOUND;
    for (int tried = 0; tried < count;) {
        Move *move = best_of(moves, count);
        uint64_t *slot = 0;
        if (is_shared) {
            uint64_t hash = move->key.check + beta;
            slot = search->busy + hash % BUSY_SLOTS;
            bool may_wait = move->priority != PUT_OFF && (tried || !is_cut_node);
            if (!claim(slot, hash) && may_wait) {
                move->priority = PUT_OFF;
                continue;
            }
            move->known = probe(search, &move->key);
        }
        bool is_child_a_cut_node = !is_cut_node || tried;
        int score = -negamax(search, &move->child, &move->key, move->known, 1 - beta, is_child_a_cut_node);
        if (slot) STORE(*slot, 0);
        if (search->is_stopped) {
            note_untried(search, moves, count);
            return 0;
        }
        if (score >= beta) {
            note_success(search, board, moves, count, move);
            return with_move(search, move->square, score);
        }
        if (score > best) best = score;
        move->priority = TRIED;
        tried++;
    }
    return best;
}

/* As `Prover`. The mover has a safe move, and in normal play none that wins at once. */
STATIC int negamax(Search *search, const Board *board, const Key *key, Known known, int beta,
                   bool is_cut_node) {
    const Grid *grid = &search->grid;
    search->is_stopped = ++search->nodes > search->budget || LOAD(*search->stop);
    if (search->is_stopped) {
        search->untried_count = 0;
        return 0;
    }
    Squares safe = safe_moves(grid, board);
    /* Mate distance pruning. */
    int least = -win_in(board, soonest_win(grid) + 1), most = win_in(board, soonest_win(grid));
    if (least >= beta) return with_move(search, lowest(safe), least);
    if (most < beta) return most;
    if (beta > 0 && !any(lines_within(grid, MISERE ? ~board->own : ~board->other))) return 0;
    if (known.lower >= beta) return known.lower;
    if (known.upper < beta) return known.upper;

    Move moves[MOST_COLUMNS];
    int count = 0;
    bool is_far = board->open - 1 > MOST_OPEN_IN_OWN_TABLE; /* then the entries are slow to arrive */
    EACH(square, safe) {
        Move *move = moves + count++;
        move->square = only(square);
        move->priority = 0;
        move->child = after(grid, board, move->square);
        if (is_far) fetch_entry(search, move);
    }
    for (Move *move = moves; move < moves + count; move++) {
        int bound = static_bound(search, board, &move->child, beta);
        if (bound >= beta) return with_move(search, move->square, bound);
        if (!is_far) fetch_entry(search, move);
    }
    most = win_in(board, soonest_win(grid) + 2);
    if (most < beta) return most;
    /* Enhanced transposition cutoff: the table may already know a move that reaches beta. */
    for (Move *move = moves; move < moves + count; move++) {
        move->known = probe(search, &move->key);
        int lower = -move->known.upper;
        if (lower >= beta && USES(search, PEEK)) return with_move(search, move->square, lower);
    }

    int64_t nodes_before = search->nodes;
    order_moves(search, board, beta, is_cut_node, moves, count);
    int bound = try_moves(search, board, beta, is_cut_node, moves, count);
    if (search->is_stopped) return 0;
    int work = work_of(search->nodes - nodes_before);
    if (work > known.work) known.work = work;
    if (bound >= beta) known.lower = bound;
    else known.upper = bound;
    store(key, known);
    return bound;
}

TARGET int PROVER(Search *search, Squares own, Squares other, int beta) {
    const Grid *grid = &search->grid;
    Board board = board_of(grid, own, other);
    search->is_stopped = false;
    Squares wins = MISERE ? 0 : board.own_threats & playable(grid, own | other);
    if (wins) return with_move(search, lowest(wins), win_in(&board, 1));
    if (!safe_moves(grid, &board)) return with_move(search, 0, -win_in(&board, soonest_win(grid) - 1));
    int bound = USES(search, FOLLOWING) ? bound_by_following(search, &board, beta) : NO_BOUND;
    if (bound < beta) return bound;
    Key key = key_of(search, &board);
    Known known = probe(search, &key);
    known.lower = -INT8_MAX; /* or it could not name a move */
    return negamax(search, &board, &key, known, beta, true);
}
