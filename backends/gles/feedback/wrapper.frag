// Never runs, but a program needs both stages.
void main() {}
