# shellcheck shell=bash
# Formatters, linters and the type checker. Every warning is an error.

run_linters() {
  local status=0 format=(--dry-run --Werror) biome=() sources
  if [[ ${1:-} == --fix ]]; then
    format=(-i)
    biome=(--write)
  fi
  mapfile -t sources < <(find engine server web tests bench scripts -name node_modules -prune -o \( -name '*.cpp' -o -name '*.h' \) -print)

  step "clang-format"
  clang-format "${format[@]}" "${sources[@]}" || status=1
  step "Biome"
  biome check --error-on-warnings "${biome[@]}" || status=1
  step "tsc"
  build_wasm types
  node_modules/typescript/bin/tsc || status=1
  node_modules/typescript/bin/tsc --project engine/sandbox/guest || status=1
  step "ShellCheck"
  shellcheck --external-sources --check-sourced dw .ci/run tests/support/*.sh || status=1

  # clang-tidy needs the generated headers, and its cache needs to know what each file includes.
  build_native all benchmarks
  build_wasm all
  step "clang-tidy"
  node scripts/tidy.ts || status=1
  return $status
}
