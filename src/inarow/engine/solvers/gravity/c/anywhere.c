#define PROVER gravity_anywhere
#include "negamax.h"
