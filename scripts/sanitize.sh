# shellcheck shell=bash
# Builds with sanitizers, in build/asan and build/tsan, and what is run on them.

# Usage: run_sanitized PRESET TESTS...
run_sanitized() {
  local preset=$1 tests status=0
  shift
  build_preset "$preset" "$@"
  for tests in "$@"; do
    step "Running $tests under $preset"
    "build/bin-$preset/$tests" --gtest_brief=1 || status=1
  done
  return $status
}

run_sanitizers() {
  local preset status=0 everything
  (($#)) || set -- asan tsan
  mapfile -t everything < <(find tests -name '*_test.cpp' | cut -d/ -f2 | sort -u | sed 's/$/_tests/')
  for preset in "$@"; do
    case $preset in
      asan) DW_SEEDS=${DW_SEEDS:-1-50} run_sanitized asan "${everything[@]}" || status=1 ;;
      tsan) run_sanitized tsan storage_tests authoring_tests server_tests || status=1 ;;
      *) die "unknown sanitizer '$preset'; see ./dw help" ;;
    esac
  done
  return $status
}

run_fuzzers() {
  local target folder status=0
  (($#)) || set -- world packets voice snapshots saves checkpoints gltf media
  build_preset asan fuzzer
  for target in "$@"; do
    folder=build/fuzz/$target
    mkdir -p "$folder/corpus"
    step "Fuzzing $target; the log and any finding are in $folder"
    DW_FUZZ_TARGET=$target DW_FUZZ_CORPUS=$folder/corpus build/bin-asan/fuzzer "$folder/corpus" \
      -max_total_time="${DW_FUZZ_SECONDS:-600}" -timeout=20 -rss_limit_mb=3072 -artifact_prefix="$folder/" \
      2>"$folder/log" || status=1
    tail -n 2 "$folder/log"
  done
  return $status
}
