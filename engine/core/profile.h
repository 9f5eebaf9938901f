#pragma once

// DW_ZONE() times the rest of its scope in Tracy, under its function's name. It is nothing in an ordinary build.

#ifdef DW_TRACY
#include <tracy/Tracy.hpp>
#define DW_ZONE() ZoneScoped
#else
#define DW_ZONE() static_cast<void>(0)
#endif
