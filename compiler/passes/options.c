// The table of the optimisations' names.
#include "compiler/passes/options.h"

#define OPTIMIZATION_NAME(enumerator, name, purpose) {name, purpose},
const OptimizationName optimization_names[OPTIMIZATION_COUNT] = {OPTIMIZATIONS(OPTIMIZATION_NAME)};
