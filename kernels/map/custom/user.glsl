// The kernel's declarations and its own text go here.
