#if defined(__x86_64__)
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#define PROVER gravity_with_avx2
#include "negamax.h"
#endif
