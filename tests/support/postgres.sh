#!/usr/bin/env bash
# Usage: postgres.sh TOOLS FOLDER PORT
# Runs the PostgreSQL of the environment TOOLS on loopback, with its data in FOLDER. The first run makes that data.
set -euo pipefail
tools=$1 folder=$2 port=$3
as_user=()

if ((EUID == 0)); then
  # PostgreSQL refuses root, and an ordinary user may be unable to read root's cache, so it gets its own copy.
  if [[ ! -d $folder/tools ]]; then
    "$tools/bin/node" "$(dirname "$0")/copy-postgres.ts" "$tools" "$folder/tools"
    chmod -R a+rX "$folder"
    install -d -o nobody "$folder/data"
  fi
  tools=$folder/tools
  as_user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups --pdeathsig KILL)
fi

cd "$folder"
export TZ=GMT
if [[ ! -f data/PG_VERSION ]]; then
  "${as_user[@]}" "$tools/bin/initdb" --username darkwind --auth trust --encoding UTF8 --no-locale --no-sync data >&2
fi
exec "${as_user[@]}" "$tools/bin/postgres" -D data -h 127.0.0.1 -p "$port" -k ''
