#define WIDTH 16
#define PROVER prove_anywhere
#include "prover.h"
