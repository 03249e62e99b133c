# shellcheck shell=bash
# The linters of the scripts and the workflow.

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
