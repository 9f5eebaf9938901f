# shellcheck shell=bash
# Runs the suites, each of which leaves JUnit XML in build/test-results, and ends with the total.

readonly results=$PWD/build/test-results

test_native() {
  local program status=0
  for program in build/bin/*_tests; do
    step "Running ${program##*/}"
    "$program" --gtest_brief=1 --gtest_output="xml:$results/${program##*/}.xml" || status=1
  done
  return $status
}

# Usage: test_with_node NAME FOLDER
test_with_node() {
  step "Running the $1 tests"
  node --test --test-reporter=spec --test-reporter-destination=stdout \
    --test-reporter=junit --test-reporter-destination="$results/$1.xml" "$2/*.test.ts"
}

test_wasm() { test_with_node wasm tests/determinism; }
test_scripts() { test_with_node scripts tests/scripts; }

test_browser() {
  step "Running the browser tests"
  PLAYWRIGHT_JUNIT_OUTPUT_FILE=$results/browser.xml \
    playwright test --config tests/browser/playwright.config.ts --reporter=list,junit
}

find_browser() {
  command -v chromium || command -v chromium-browser || command -v google-chrome || command -v google-chrome-stable
}

ensure_browser() {
  [[ -n ${DW_CHROMIUM:-} ]] && return
  if ! find_browser >/dev/null && ((EUID == 0)) && command -v apt-get >/dev/null; then
    step "Installing Chromium"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >&2
  fi
  DW_CHROMIUM=$(find_browser) ||
    die "the browser tests need Chromium or Chrome. Install it (sudo apt-get install chromium), or set DW_CHROMIUM."
  export DW_CHROMIUM
}

run_tests() {
  local suite status=0
  (($#)) || set -- native wasm scripts browser
  for suite in "$@"; do
    [[ $suite =~ ^(native|wasm|scripts|browser)$ ]] || die "unknown suite '$suite'; see ./dw help"
    [[ $suite != browser ]] || ensure_browser
  done
  build_product
  build_native all
  build_wasm all

  rm -rf "$results"
  mkdir -p "$results"
  for suite in "$@"; do
    # A program that crashes leaves no report, so its suite's failure is recorded here.
    "test_$suite" || { status=1; touch "$results/$suite.failed"; }
  done
  node scripts/count-tests.ts "$results"
  return $status
}
