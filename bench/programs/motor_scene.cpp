// Usage: motor_scene boxes|mesh. Prints a scene of motor_bench.cpp as the solids of peers/rapier-motor.ts.

#include <iostream>
#include <string_view>

#include "motor_scenes.h"

namespace dw::test {
namespace {

void print_list(const auto& items, const auto& print) {
  std::cout << '[';
  for (const char* separator = ""; const auto& item : items) {
    std::cout << std::exchange(separator, ",");
    print(item);
  }
  std::cout << ']';
}

void print_vector(std::string_view key, Vec4 vector) {
  std::cout << '"' << key << R"(":{"x":)" << vector.GetX() << R"(,"y":)" << vector.GetY() << R"(,"z":)" << vector.GetZ()
            << R"(,"w":)" << vector.GetW() << '}';
}

void print_solid(const Solid& solid) {
  std::cout << '{';
  if (solid.indices.empty()) {
    print_vector("position", Vec4(solid.transform.translation, 0));
    std::cout << ',';
    print_vector("rotation", solid.transform.rotation.GetXYZW());
    std::cout << ',';
    print_vector("size", Vec4(solid.transform.scale, 0));
  } else {
    std::cout << R"("positions":)";
    print_list(solid.positions, [](Float3 point) { std::cout << point.x << ',' << point.y << ',' << point.z; });
    std::cout << R"(,"indices":)";
    print_list(solid.indices, [](uint32_t index) { std::cout << index; });
  }
  std::cout << '}';
}

}  // namespace
}  // namespace dw::test

int main(int count, char** arguments) {
  using namespace dw::test;
  const std::string_view scene = count == 2 ? arguments[1] : "";
  if (scene != "boxes" && scene != "mesh") return std::cerr << "Usage: motor_scene boxes|mesh\n", 1;
  print_list(scene == "boxes" ? boxes() : mesh(), print_solid);
}
