/* The plain search for misere, as in in_python.py. A mark can hurt its owner, so none of the rules of
 * zone_search.h hold. The attacker wins when the defender has to complete a line. */
#pragma once
#include "needs.h"
#include "table.h"

/* True only if the defender can play this long: it has so many squares on which it would make no
 * line, even with all of them, that both players can't use them up. */
SMALL bool outlasts(const Geometry *game, Lines needs, Squares open, int plies) {
    return size(open & ~reaching(game, needs, open, 1, 0)) >= plies;
}

RULE Answer prove_misere(Search *search, Question asked) {
    const Geometry *game = &search->game;
    if (is_spent(search)) return UNKNOWN;
    if (asked.plies <= 0) return NO;
    View view = look(game, asked.attacker, asked.defender);
    Squares attackers_safe = view.open & ~wins_in(game, &view, view.own_needs);
    Squares defenders_safe = view.open & ~wins_in(game, &view, view.other_needs);
    Squares moves = asked.attacker_moves ? attackers_safe : defenders_safe;
    Answer for_the_mover = asked.attacker_moves ? YES : NO, answer = asked.attacker_moves ? NO : YES;
    if (!moves) return answer;
    bool is_root = view.open == search->root_open;
    if (!is_root && outlasts(game, view.other_needs, view.open, asked.plies)) return NO;

    uint64_t words[] = {asked.attacker, asked.defender, asked.attacker_moves};
    Key key = key_of(game, words, 3);
    Known known = recall(search, key);
    if (!is_root && known.wins_within <= asked.plies) return YES;
    if (!is_root && known.fails_within >= asked.plies) return NO;

    int64_t before = search->nodes;
    while (moves && answer != for_the_mover && answer != UNKNOWN) {
        Squares contested = moves & attackers_safe & defenders_safe;
        Squares move = lowest(contested ? contested : moves);
        Question next = {asked.attacker, asked.defender, !asked.attacker_moves, asked.plies - 1};
        *(asked.attacker_moves ? &next.attacker : &next.defender) |= move;
        answer = prove_misere(search, next);
        search->move = move, moves ^= move;
    }
    remember(search, key, known, answer, asked.plies, search->nodes - before);
    return answer;
}
