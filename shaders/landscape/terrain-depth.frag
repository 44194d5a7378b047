// Depth alone has no outputs.

void main() {}
