/* Four in a row in normal play: Connect Four, on a board of any size. */
#if defined(__x86_64__)
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#define K 4
#define MISERE false
#define PROVER gravity_four_with_avx2
#include "negamax.h"
#endif
