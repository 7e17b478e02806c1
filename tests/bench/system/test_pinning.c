#include "bench/system/pinning.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <sched.h>

static int usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

static void *pin_from_another_thread(void *core)
{
    pin_to_core(*(int *)core);
    return NULL;
}

Test(pinning, every_thread_is_confined_and_then_freed)
{
    int before = usable_cores();
    g_thread_join(g_thread_new("pin", pin_from_another_thread, &(int){sched_getcpu()}));
    cr_expect_eq(usable_cores(), 1);
    pin_to_core(-1);
    cr_expect_eq(usable_cores(), before);
    pin_to_core(CPU_SETSIZE);
    cr_expect_eq(usable_cores(), before);
}
