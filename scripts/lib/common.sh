# shellcheck shell=bash
# What every script shares. Messages go to standard error, since standard output belongs to the command's results.
# Everything here runs in bash 3.2, which is what macOS has.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/footnote

case $(uname -s) in
  Linux) SYSTEM=linux ;;
  Darwin) SYSTEM=macos ;;
  MINGW* | MSYS* | CYGWIN*) SYSTEM=windows ;;
  *) SYSTEM=other ;;
esac

say() { printf 'footnote: %s\n' "$*" >&2; }

# fail WHAT FIX
fail() {
  printf 'footnote: %s\n     fix: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# at_least VERSION MAJOR MINOR
at_least() {
  local major minor
  IFS=. read -r major minor _ <<<"$1"
  [[ $major =~ ^[0-9]+$ && $minor =~ ^[0-9]+$ ]] && ((major > $2 || major == $2 && minor >= $3))
}

# fingerprint PATH...: changes when a file under these paths of the project is edited, added, renamed or removed.
fingerprint() { (cd "$ROOT" && find "$@" -type f -exec cksum {} + | LC_ALL=C sort | cksum); }

# is_stamped FILE VALUE
is_stamped() { [[ -f $1 && $(<"$1") == "$2" ]]; }
