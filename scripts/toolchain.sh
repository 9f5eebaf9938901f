# shellcheck shell=bash
# Installs the conda-forge environment and the npm packages, and puts them on PATH.

readonly micromamba_release=2.3.3-0
readonly cache_dir=${DW_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/darkwind}

step() { printf '==> %s\n' "$*" >&2; }
die() {
  printf 'dw: %s\n' "$*" >&2
  exit 1
}
need() { command -v "$1" >/dev/null || die "'$1' is missing; it is needed $2. Install it and try again."; }
sha256_of() { sha256sum | cut -d' ' -f1; }

check_machine() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "Darkwind builds on x86-64 Linux (or WSL 2); this is $(uname -sm)."
  need grep "to check the processor"
  grep -qw avx2 /proc/cpuinfo || die "this processor lacks AVX2, which the physics library needs."
  need sha256sum "to check downloads (it is part of coreutils)"
  need flock "to share the toolchain between checkouts (it is part of util-linux)"
}

# Prints the path of a micromamba that matches the checksum its makers publish beside it.
fetch_micromamba() {
  local program=$cache_dir/micromamba-$micromamba_release
  if [[ ! -x $program ]]; then
    need curl "to download micromamba (or put micromamba, mamba or conda on PATH)"
    local releases=${DW_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/download}
    local url=$releases/$micromamba_release/micromamba-linux-64 published
    step "Downloading micromamba $micromamba_release"
    curl -fsSL "$url" -o "$program.part" || die "could not download $url"
    published=$(curl -fsSL "$url.sha256") || die "could not download $url.sha256"
    if [[ $(sha256_of <"$program.part") != "${published%%[[:space:]]*}" ]]; then
      rm -f "$program.part"
      die "$url does not match its published checksum"
    fi
    chmod +x "$program.part"
    mv "$program.part" "$program"
  fi
  echo "$program"
}

install_environment() {
  local installer
  installer=$(command -v micromamba || command -v mamba || command -v conda || fetch_micromamba) || exit 1
  step "Installing compilers and libraries into $environment (once; about 4 GB)"
  rm -rf "$environment"
  MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache_dir/mamba} \
    "$installer" env create --yes --prefix "$environment" --file environment.yml >&2 ||
    die "$installer could not install environment.yml; its message is above."
  touch "$environment/.complete"
}

# Usage: install_node_modules FOLDER
install_node_modules() (
  cd "$1" || exit
  local wanted stamp=node_modules/.darkwind-lock
  wanted=$(sha256_of <package-lock.json)
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  step "Installing npm packages"
  npm ci --no-audit --no-fund >&2 || die "npm could not install package-lock.json; its message is above."
  echo "$wanted" >"$stamp"
)

use_toolchain() {
  check_machine
  mkdir -p "$cache_dir"
  environment=$cache_dir/env-$(sha256_of <environment.yml | cut -c1-12)
  if [[ ! -f $environment/.complete ]]; then
    (
      flock 9
      [[ -f $environment/.complete ]] || install_environment
    ) 9>"$cache_dir/install.lock"
  fi
  export DW_ENVIRONMENT=$environment DW_CACHE_DIR=$cache_dir
  export PATH=$PWD/node_modules/.bin:$environment/bin:$PATH
  # Paths relative to the checkout let every checkout share one compiler cache.
  export CCACHE_DIR=$cache_dir/ccache CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  # What ccache needs to work with precompiled headers.
  export CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros
  install_node_modules .
}
