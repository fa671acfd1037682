/* The search: negamax with a null window. The includer defines TARGET, and names it as PROVER. */
#include "following.h"
#include "ordering.h"

enum { LEAST_OPEN_TO_SHARE = 22 }; /* later boards take too little time to share among threads */

RULE int search_board(Search *search, const Board *board, const Key *key, Known known, int aim, bool is_hopeful);

/* The score of a win that takes so many plies, or of a draw if the board fills up first. */
SMALL int win_in(const Board *board, int plies) { return plies <= board->open ? board->open + 1 - plies : 0; }

/* The mover's soonest win, if the game does not end with this move. Its soonest loss after a safe
 * move is one ply later. */
SMALL int soonest_win(const Grid *grid) { return MISERE ? 2 : 3; }

/* Gives a bound that the move is sure of, if that is `aim` or more. */
SMALL int bound_at_sight(const Search *search, const Board *board, const Board *then, int aim) {
    const Grid *grid = &search->grid;
    if (!safe_moves(grid, then)) return win_in(board, soonest_win(grid));
    return uses(search, FOLLOWING) ? -bound_by_following(search, then, 1 - aim) : -NO_BOUND;
}

SMALL int chosen(Search *search, Squares move, int bound) { return search->move = move, bound; }

/* True, unless another thread is busy with the move. A wrong guess costs only time. */
SMALL bool claim(uint64_t *slot, uint64_t mark) {
    if (LOAD(*slot) == mark) return false;
    return STORE(*slot, mark), true;
}

SMALL void note_untried(Search *search, Move *moves, int count) {
    search->untried_count = 0;
    for (Move *move; (move = most_promising(moves, count))->promise != TRIED; move->promise = TRIED)
        search->untried[search->untried_count++] = index_of(move->square);
}

/* Tries the moves until one reaches the aim. Threads on the same question share them out: each puts
 * off a move that another is busy with, and usually finds it in the table later (ABDADA). */
SMALL int try_moves(Search *search, const Board *board, int aim, bool is_hopeful, Move *moves, int count) {
    bool is_shared = search->busy && board->open >= LEAST_OPEN_TO_SHARE;
    int best = -NO_BOUND;
    for (int tried = 0; tried < count;) {
        Move *move = most_promising(moves, count);
        uint64_t *slot = 0;
        if (is_shared) {
            uint64_t mark = move->key.check + aim;
            slot = search->busy + mark % BUSY_SLOTS;
            bool may_wait = move->promise != PUT_OFF && (tried || !is_hopeful);
            if (!claim(slot, mark) && may_wait) {
                move->promise = PUT_OFF;
                continue;
            }
            move->known = recall(search, &move->key);
        }
        bool is_reply_hopeful = !is_hopeful || tried;
        int score = -search_board(search, &move->then, &move->key, move->known, 1 - aim, is_reply_hopeful);
        if (slot) STORE(*slot, 0);
        if (search->has_stopped) return note_untried(search, moves, count), 0;
        if (score >= aim) return chosen(search, move->square, score);
        if (score > best) best = score;
        move->promise = TRIED, tried++;
    }
    return best;
}

/* As `Prover`. The mover has a safe move, and in normal play none that wins at once. */
RULE int search_board(Search *search, const Board *board, const Key *key, Known known, int aim, bool is_hopeful) {
    const Grid *grid = &search->grid;
    search->has_stopped = ++search->nodes > search->budget || LOAD(*search->stop);
    if (search->has_stopped) return search->untried_count = 0;
    Squares safe = safe_moves(grid, board);
    int least = -win_in(board, soonest_win(grid) + 1), most = win_in(board, soonest_win(grid));
    if (least >= aim) return chosen(search, lowest(safe), least);
    if (most < aim) return most;
    if (aim > 0 && !any(lines_within(grid, MISERE ? ~board->own : ~board->other))) return 0;
    if (known.least >= aim) return known.least;
    if (known.most < aim) return known.most;

    Move moves[MOST_COLUMNS];
    int count = 0;
    EACH(square, safe) {
        Move *move = moves + count++;
        move->square = only(square), move->promise = 0;
        move->then = after(grid, board, move->square);
        int bound = bound_at_sight(search, board, &move->then, aim);
        if (bound >= aim) return chosen(search, move->square, bound);
        move->key = key_of(search, &move->then);
        __builtin_prefetch(move->key.bucket);
    }
    most = win_in(board, soonest_win(grid) + 2);
    if (most < aim) return most;
    for (Move *move = moves; move < moves + count; move++) {
        move->known = recall(search, &move->key);
        if (-move->known.most >= aim && uses(search, PEEK)) return chosen(search, move->square, -move->known.most);
    }

    int64_t nodes_before = search->nodes;
    rate(search, board, aim, is_hopeful, moves, count);
    int bound = try_moves(search, board, aim, is_hopeful, moves, count);
    if (search->has_stopped) return 0;
    int work = 64 - __builtin_clzll(search->nodes - nodes_before);
    if (work > known.work) known.work = work;
    *(bound >= aim ? &known.least : &known.most) = bound;
    remember(key, known);
    return bound;
}

TARGET int PROVER(Search *search, Squares own, Squares other, int aim) {
    const Grid *grid = &search->grid;
    Board board = board_of(grid, own, other);
    search->has_stopped = false;
    Squares wins = MISERE ? 0 : board.own_threats & playable(grid, own | other);
    if (wins) return chosen(search, lowest(wins), win_in(&board, 1));
    if (!safe_moves(grid, &board)) return chosen(search, 0, -win_in(&board, soonest_win(grid) - 1));
    int bound = uses(search, FOLLOWING) ? bound_by_following(search, &board, aim) : NO_BOUND;
    if (bound < aim) return bound;
    Key key = key_of(search, &board);
    Known known = recall(search, &key);
    known.least = -INT8_MAX; /* or it could not name a move */
    return search_board(search, &board, &key, known, aim, true);
}
