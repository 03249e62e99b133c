# shellcheck shell=bash
# Compilers and system libraries: installed where there is apt, and named with their fix elsewhere.

has_apt() { [[ $SYSTEM == linux ]] && has apt-get && has dpkg-query; }

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
  local package missing=() as_root=(env)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local fix="as root, run: apt-get update && apt-get install ${missing[*]}"
  if ((EUID != 0)); then
    has sudo || fail "These packages are missing, and so is sudo: ${missing[*]}" "$fix"
    as_root=(sudo env)
  fi
  say "Installing with apt: ${missing[*]}"
  local apt=("${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300)
  # One broken source fails the update, though the others may have all that is needed.
  "${apt[@]}" update </dev/null >&2 || say "The package lists could not all be updated. Trying with those there are."
  "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2 || fail "apt could not install them." "$fix"
}

# by_package_manager DNF PACMAN ZYPPER OTHERWISE: the fix on a Linux that has no apt.
by_package_manager() {
  if has dnf; then
    echo "sudo dnf install $1"
  elif has pacman; then
    echo "sudo pacman -S --needed $2"
  elif has zypper; then
    echo "sudo zypper install $3"
  else
    echo "install $4 with your package manager"
  fi
}

need_rust() {
  # rustup's folder is not on the PATH until the next login.
  has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  local fix="install Rust with rustup (https://rustup.rs)" version
  has rustup && fix="rustup update stable && rustup default stable"
  has cargo || fail "Rust 1.95 or later is needed, and cargo was not found." "$fix"
  version=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || true
  at_least "$version" 1 95 || fail "Rust 1.95 or later is needed; found ${version:-no toolchain}." "$fix"
}

need_node() {
  local fix="install the LTS release from https://nodejs.org" version
  [[ $SYSTEM == macos ]] && fix="brew install node, or $fix"
  [[ $SYSTEM == windows ]] && fix="winget install OpenJS.NodeJS.LTS"
  version=$(node --version 2>/dev/null) || true
  at_least "${version#v}" 20 19 || fail "The window needs Node.js 20.19 or later; found ${version:-none}." "$fix"
  has npm || fail "The window needs npm, which was not found." "$fix"
}

# SQLite and the TLS library are compiled from C.
need_c_compiler() {
  if [[ $SYSTEM == macos ]]; then
    xcode-select -p >/dev/null 2>&1 || fail "Apple's command line tools are missing." "xcode-select --install"
  elif [[ $SYSTEM == windows ]]; then
    has gcc || [[ -d "/c/Program Files (x86)/Microsoft Visual Studio/Installer" ]] ||
      fail "Microsoft's C++ build tools are missing." \
        "winget install Microsoft.VisualStudio.2022.BuildTools, and choose \"Desktop development with C++\""
  elif ! has cc || ! has c++; then
    has_apt || fail "A C and C++ compiler is missing." "$(by_package_manager 'gcc gcc-c++' base-devel 'gcc gcc-c++' gcc)"
    apt_install build-essential
  fi
}

# macOS and Windows come with their web view.
need_web_view() {
  [[ $SYSTEM == macos || $SYSTEM == windows ]] && return
  if has_apt; then
    apt_install pkg-config libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev libdbus-1-dev
  elif ! pkg-config --exists webkit2gtk-4.1 dbus-1 2>/dev/null; then
    fail "The window needs WebKitGTK 4.1 and D-Bus, with their headers." "$(by_package_manager \
      'webkit2gtk4.1-devel librsvg2-devel libxdo-devel dbus-devel' \
      'webkit2gtk-4.1 librsvg xdotool dbus pkgconf' \
      "'pkgconfig(webkit2gtk-4.1)' librsvg-devel xdotool-devel dbus-1-devel" \
      'pkg-config and the development packages of webkit2gtk-4.1 and dbus')"
  fi
}
