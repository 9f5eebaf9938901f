// Prints the JSON Schema of the world format, for `./dw build schema`.

#include <cstdio>

#include <boost/json/serialize.hpp>

#include "content/reading/world_type.h"

int main() { std::puts(boost::json::serialize(dw::to_json_schema(dw::world_type().info)).c_str()); }
