// Parsing these takes longer than compiling most of our files. Each file still includes what it uses.

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <deque>
#include <expected>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>
#include <flatbuffers/flatbuffers.h>

#include <boost/json/value.hpp>

#ifdef DW_TESTS
#include <gmock/gmock.h>
#endif
