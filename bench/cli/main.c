#include "bench/cli/commands.h"

int main(int argc, char **argv)
{
    return command_main(argc, argv);
}
