# shellcheck shell=bash
# The three builds: native (build/native), WebAssembly (build/wasm) and the pages (build/share/darkwind/web).

# Usage: build_preset PRESET TARGET...
build_preset() {
  local preset=$1 stamp=build/$1/.environment
  local settings="$DW_ENVIRONMENT ${DW_QUICK:-0}"
  shift
  if [[ ! -f $stamp || $(<"$stamp") != "$settings" ]]; then
    step "Configuring the $preset build"
    cmake --fresh --preset "$preset" -DDW_QUICK="${DW_QUICK:-0}" --log-level=WARNING >&2
    echo "$settings" >"$stamp"
  fi
  cmake --build "build/$preset" --parallel "${DW_JOBS:-$(nproc)}" --target "$@" >&2
}

build_native() {
  step "Building native code"
  build_preset native "$@"
}

build_wasm() {
  step "Building WebAssembly (the first link also builds Emscripten's libraries, for a few minutes)"
  build_preset wasm "$@"
}

# build/ has the layout of the package: bin/darkwind finds its pages and its game in ../share/darkwind.
link_games() {
  mkdir -p build/share/darkwind
  ln -sfn ../../../games/darkwind build/share/darkwind/game
  local game
  for game in starter dungeon race hangout; do
    ln -sfn "../../../games/$game" "build/share/darkwind/$game"
  done
}

write_schema() {
  build_native print_schema
  build/bin/print_schema | node --print 'JSON.stringify(JSON.parse(fs.readFileSync(0)))' |
    biome format --stdin-file-path=web/world.schema.json >build/world.schema.json
  mv build/world.schema.json docs/
}

build_product() {
  build_native darkwind
  build_wasm pages
  link_games
}

build_everything() {
  build_native all
  build_wasm all
  link_games
}
