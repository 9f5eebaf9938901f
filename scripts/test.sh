# shellcheck shell=bash
# Runs the suites, each of which leaves JUnit XML in build/test-results, and ends with the total.

readonly results=$PWD/build/test-results

# Usage: test_with_ctest NAME...
test_with_ctest() {
  step "Running $*"
  local IFS='|'
  ctest --test-dir build/native --label-regex "^($*)$" --parallel $((6 * ${DW_JOBS:-$(nproc)})) \
    --output-on-failure --no-tests=error --no-label-summary
}

# Usage: test_in_browser PATH...
test_in_browser() {
  step "Running $*"
  local status=0 run=(playwright test --config tests/browser/playwright.config.ts "--reporter=list,junit" --pass-with-no-tests "${@/#/tests/}")
  PLAYWRIGHT_JUNIT_OUTPUT_FILE=$results/browser.xml "${run[@]}" --project pictures atelier player || status=1
  # Sound does not wait for a busy machine, so these have it to themselves.
  PLAYWRIGHT_JUNIT_OUTPUT_FILE=$results/voice-browser.xml "${run[@]}" --project voice || status=1
  return $status
}

ensure_browser() {
  [[ -n ${DW_CHROMIUM:-} ]] && return
  if ! command -v chromium-headless-shell >/dev/null && ((EUID == 0)) && [[ -f /etc/debian_version ]]; then
    step "Installing Chromium's headless shell"
    # Without it, any other Chromium will do.
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell; } >&2 || true
  fi
  # Loading it looks for a browser, as the tests will.
  node tests/browser/support/chromium.ts 2>/dev/null ||
    die "the browser tests need Chromium or Chrome. Install it (sudo apt-get install chromium), or set DW_CHROMIUM."
}

# Usage: run_tests NAME..., each a suite, or a folder or a TypeScript test in tests/, such as browser/player/chat.
run_tests() {
  local name status=0 in_browser=() others=()
  (($#)) || set -- native wasm scripts browser
  for name in "$@"; do
    [[ $name =~ ^(native|wasm)$ || -d tests/$name || -f tests/$name.test.ts || -f tests/$name.spec.ts ]] ||
      die "unknown suite '$name'; see ./dw help"
    if [[ $name == browser* ]]; then in_browser+=("$name"); else others+=("${name%/}"); fi
  done
  ((${#in_browser[@]} == 0)) || ensure_browser
  build_everything

  rm -rf "$results"
  mkdir -p "$results"
  # One after the other, since each fills the cores. A program that crashes leaves no report, so a failure is marked.
  ((${#others[@]} == 0)) || test_with_ctest "${others[@]}" || { status=1; touch "$results/ctest.failed"; }
  ((${#in_browser[@]} == 0)) || test_in_browser "${in_browser[@]}" || { status=1; touch "$results/browser.failed"; }
  node scripts/count-tests.ts "$results"
  return $status
}

# Usage: check_change [COMMIT]
check_change() {
  local status=0 touched
  touched=$(node scripts/touched.ts "${1:-HEAD}")
  # Processes of their own, since a function whose status is tested would go on after a failed build.
  ./dw lint || status=1
  if [[ -z $touched ]]; then
    step "The change touches no tests"
  else
    # shellcheck disable=SC2086 # Names have no spaces.
    ./dw test $touched || status=1
  fi
  return $status
}
