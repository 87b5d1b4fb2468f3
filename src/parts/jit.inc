#include "../bind/jit/entries.c"
#include "../bind/jit/libraries.c"
#include "../bind/jit/open.c"
