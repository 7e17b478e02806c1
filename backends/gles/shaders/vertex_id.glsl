// Shows how the driver numbers the vertices of one long draw.
void gather(uint i) { store_word(0u, i); }
