// source.c puts the kernel's own text here, after kernel_elements, kernel_reset(), kernel_keep(),
// and a function for each array that is read.
