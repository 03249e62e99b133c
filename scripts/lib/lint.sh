# shellcheck shell=bash
# The linters of the scripts and the workflows, and the type check of the code for Windows.

# Sets LINTERS, the folder that has actionlint and shellcheck. Debian 12 has no actionlint.
need_shell_linters() {
  local prefix=$CACHE/linters packages="actionlint=1.7 shellcheck"
  LINTERS=$prefix/bin
  is_stamped "$prefix/.footnote-packages" "$packages" && return
  has micromamba || fail "actionlint and shellcheck are installed with micromamba, which was not found." "put it on the PATH"
  say "Installing from conda-forge, into $prefix: $packages"
  rm -rf "$prefix"
  # shellcheck disable=SC2086 # One word for each package.
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge $packages </dev/null >&2
  echo "$packages" >"$prefix/.footnote-packages"
}

# Runs clippy for Windows on the crates that have code which only Windows compiles.
check_for_windows() {
  local target=x86_64-pc-windows-msvc prefix=$CACHE/rust-for-windows package
  package=rust-std-$target=$(rustc --version | cut -d ' ' -f 2)
  if ! is_stamped "$prefix/.footnote-packages" "$package"; then
    say "Installing from conda-forge, into $prefix: $package"
    rm -rf "$prefix"
    micromamba create --yes --quiet --no-deps --prefix "$prefix" --override-channels --channel conda-forge "$package" </dev/null >&2
    echo "$package" >"$prefix/.footnote-packages"
  fi
  # Nothing is linked, so SQLite need not be compiled: its crate is told to expect the system's.
  LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=$prefix \
    CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $prefix" \
    cargo clippy --locked --target "$target" -p footnote-process -p footnote-store -- -D warnings
}
