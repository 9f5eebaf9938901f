# shellcheck shell=bash
# One archive that runs wherever it is unpacked: bin/darkwind, its libraries in lib/, and share/darkwind.

write_package() {
  need tar "to write the archive"
  need ldd "to find the program's libraries"
  build_product

  local version name top library
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/native/CMakeCache.txt)
  name=darkwind-$version-linux-x86_64
  top=build/package/$name
  step "Packaging $name"
  rm -rf build/package
  mkdir -p "$top"/{bin,lib,share}
  cp build/bin/darkwind "$top/bin"
  cp -RL build/share/darkwind games/engine-zoo "$top/share"
  mv "$top/share/engine-zoo" "$top/share/darkwind"
  # These are about scripts and tests that only a checkout has.
  rm -r "$top"/share/darkwind/{game,engine-zoo,dungeon,race,hangout}/{art,README.md}
  cp -R CHANGELOG.md deploy docs "$top"
  cp scripts/package-readme.md "$top/README.md"

  # The program looks in ../lib before the environment, and so do the environment's libraries.
  while read -r library; do
    cp -L "$library" "$top/lib"
  done < <(ldd build/bin/darkwind | sed -n 's/.* => \(.*\) (0x.*/\1/p' | grep -F "$DW_ENVIRONMENT")
  llvm-strip --strip-unneeded "$top"/bin/* "$top"/lib/*
  node scripts/licenses.ts "$top"

  tar -czf "build/$name.tar.gz" -C build/package "$name"
  echo "build/$name.tar.gz"
}
