// Includes the header and no more. nvcc has included the runtime's header before it.
#include "cufix.h"
