// Linked into every program of a sanitized build, since the tests start them with an empty environment.

// NOLINTBEGIN(readability-identifier-naming): the sanitizers name these.
extern "C" const char* __tsan_default_options() { return "halt_on_error=1"; }
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
// NOLINTEND(readability-identifier-naming)
