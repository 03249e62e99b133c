# shellcheck shell=bash
# The UI's packages and bundle. Each is made again only when what it is made from has changed.

ui_npm() { (cd "$ROOT/ui" && npm "$@" </dev/null); }

need_ui_packages() {
  local stamp=$ROOT/ui/node_modules/.footnote-packages wanted
  wanted=$(fingerprint ui/package.json ui/package-lock.json)
  is_stamped "$stamp" "$wanted" && return
  say "Installing the UI's packages with npm."
  ui_npm ci --include=dev --no-audit --no-fund >&2 || fail "npm could not install them." "check the connection, then run this again"
  echo "$wanted" >"$stamp"
}

# A new bundle makes cargo compile the shell again, so an unchanged one is left alone.
build_ui() {
  need_ui_packages
  local stamp=$ROOT/ui/node_modules/.footnote-bundle wanted
  wanted=$(fingerprint ui/src ui/index.html ui/vite.config.ts ui/tsconfig.json locales icons/footnote.svg)
  [[ -f $ROOT/ui/dist/index.html ]] && is_stamped "$stamp" "$wanted" && return
  say "Building the UI."
  rm -f "$stamp"
  ui_npm run build -- --logLevel warn >&2
  echo "$wanted" >"$stamp"
}
