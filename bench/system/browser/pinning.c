// A browser does not let a page choose its cores.
#include "bench/system/pinning.h"

#include <glib.h>

void pin_to_core(G_GNUC_UNUSED int core)
{
}

unsigned current_core(void)
{
    return 0;
}
