#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx512bw,avx512vl,bmi,bmi2,popcnt,lzcnt")))
#define WIDTH 64
#define PROVER prove_with_avx512
#include "prover.h"
#endif
