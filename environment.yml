# Every native tool and library. ./dw installs this once for each distinct content of this file.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang-tools=21.1.8
  - clangxx=21.1.8
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - nodejs=24.16.0
  - python=3.12
  - jolt-physics=5.5.0
  - libboost-headers=1.91.0
  - flatbuffers=25.12.19
  - draco=1.5.7
  - meshoptimizer=1.0.1
  - libsqlite=3.54.1
  - libpq=18.6
  - openssl=3.6.5
  - zlib=1.3.2
  - libsodium=1.0.22
  - cli11=2.7.2
  - spdlog=1.17.0
  - gtest=1.17.0
  - benchmark=1.9.5
  - shellcheck=0.10.0
  - postgresql=18.6
  - caddy=2.11.2
